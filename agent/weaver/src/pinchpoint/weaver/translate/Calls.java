package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.instruction.DualReferenceInstruction;
import com.android.tools.smali.dexlib2.iface.reference.CallSiteReference;
import com.android.tools.smali.dexlib2.iface.reference.MethodProtoReference;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.iface.reference.Reference;
import com.android.tools.smali.dexlib2.iface.reference.TypeReference;
import com.android.tools.smali.dexlib2.util.TypeUtils;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.translate.Operation.Operand;

/** Translates the calls of one class, making up for the JVM's linking being stricter than ART's. */
final class Calls {
  private final ClassDef caller;
  private final Hierarchy hierarchy;
  private final Set<String> interfaces;

  Calls(ClassDef caller, Hierarchy hierarchy) {
    this.caller = caller;
    this.hierarchy = hierarchy;
    interfaces = new LinkedHashSet<>(caller.getInterfaces());
  }

  /** The class's interfaces, with any that a super call names: the JVM wants those direct. */
  Set<String> interfaces() {
    return interfaces;
  }

  /** False for one of the app's classes that is private to another package. */
  boolean maySee(String type) {
    ClassDef named = hierarchy.appClass(type);
    return named == null || TypeUtils.canAccessClass(caller.getType(), named);
  }

  /** The type that a call or a filled-new-array leaves for move-result. */
  static String resultType(Code code, int index) {
    if (code.at(index) instanceof DualReferenceInstruction polymorphic) {
      return ((MethodProtoReference) polymorphic.getReference2()).getReturnType();
    }
    Reference reference = code.reference(index);
    if (reference instanceof CallSiteReference site) {
      return site.getMethodProto().getReturnType();
    }
    return reference instanceof MethodReference method
        ? method.getReturnType()
        : ((TypeReference) reference).getType();
  }

  /** Leaves the result on the stack. */
  Operation translate(Code code, int index) {
    int[] registers = code.arguments(index);
    Reference reference = code.reference(index);
    if (reference instanceof CallSiteReference site) {
      List<Operand> operands =
          operands(registers, false, site.getMethodProto().getParameterTypes());
      return new Operation(operands, out -> callDynamic(out, site), null);
    }
    MethodReference method = (MethodReference) reference;
    List<? extends CharSequence> parameters =
        code.at(index) instanceof DualReferenceInstruction polymorphic
            ? ((MethodProtoReference) polymorphic.getReference2()).getParameterTypes()
            : method.getParameterTypes();
    String descriptor = Names.descriptor(parameters, resultType(code, index));
    Opcode opcode = code.opcode(index);
    boolean isStatic = opcode == Opcode.INVOKE_STATIC || opcode == Opcode.INVOKE_STATIC_RANGE;
    List<Operand> operands = operands(registers, !isStatic, parameters);
    String name = method.getName();
    int jvmOpcode = jvmOpcode(opcode);
    String owner = Backports.erased(owner(opcode, method));
    boolean onInterface =
        jvmOpcode == INVOKEINTERFACE || jvmOpcode != INVOKEVIRTUAL && hierarchy.isInterface(owner);
    Call call = new Call(jvmOpcode, owner, name, descriptor, onInterface);
    CoreApi.Need need =
        isStraySuper(opcode, method) ? CoreApi.never(method) : CoreApi.needOf(method, hierarchy);
    Consumer<MethodVisitor> body = need == null ? null : Backports.of(call, need);
    if (body == null) {
      body = Redirects.of(call, hierarchy);
    }
    return new Operation(operands, need == null ? body : need.check().andThen(body), null);
  }

  /** A super call that names one of the app's classes which the caller does not extend. */
  private boolean isStraySuper(Opcode opcode, MethodReference method) {
    String named = method.getDefiningClass();
    return (opcode == Opcode.INVOKE_SUPER || opcode == Opcode.INVOKE_SUPER_RANGE)
        && hierarchy.appClass(named) != null
        && !hierarchy.isInterface(named)
        && !hierarchy.ancestry(caller.getType()).contains(named);
  }

  private static int jvmOpcode(Opcode opcode) {
    return switch (opcode) {
      case INVOKE_STATIC, INVOKE_STATIC_RANGE -> INVOKESTATIC;
      case INVOKE_INTERFACE, INVOKE_INTERFACE_RANGE -> INVOKEINTERFACE;
      case INVOKE_DIRECT, INVOKE_DIRECT_RANGE, INVOKE_SUPER, INVOKE_SUPER_RANGE -> INVOKESPECIAL;
      default -> INVOKEVIRTUAL;
    };
  }

  private String owner(Opcode opcode, MethodReference method) {
    String named = method.getDefiningClass();
    if (method.getName().equals("<init>")) {
      // ART lets a class inherit a constructor, and R8 relies on that.
      return declaringClass(method);
    } else if (opcode != Opcode.INVOKE_SUPER && opcode != Opcode.INVOKE_SUPER_RANGE) {
      return named;
    } else if (!hierarchy.isInterface(named)) {
      return caller.getSuperclass();
    }
    if (!named.equals(caller.getType())) {
      interfaces.add(named);
    }
    return named;
  }

  /** The nearest class that has the constructor, or is not the app's. */
  private String declaringClass(MethodReference method) {
    String owner = method.getDefiningClass();
    List<? extends CharSequence> parameters = method.getParameterTypes();
    for (ClassDef type : hierarchy.appSuperclasses(owner)) {
      for (Method declared : type.getDirectMethods()) {
        if (declared.getName().equals(method.getName())
            && declared.getParameterTypes().equals(parameters)) {
          return owner;
        }
      }
      owner = type.getSuperclass();
    }
    return owner;
  }

  private void callDynamic(MethodVisitor out, CallSiteReference site) {
    Constants constants = new Constants(hierarchy);
    MethodProtoReference shape = site.getMethodProto();
    out.visitInvokeDynamicInsn(
        site.getMethodName(),
        Names.descriptor(shape.getParameterTypes(), shape.getReturnType()),
        constants.handle(site.getMethodHandle()),
        site.getExtraArguments().stream().map(constants::loadable).toArray());
  }

  private static List<Operand> operands(
      int[] registers, boolean hasReceiver, List<? extends CharSequence> parameters) {
    List<Operand> operands = new ArrayList<>(registers.length);
    int next = 0;
    if (hasReceiver) {
      operands.add(new Operand(registers[next++], Kind.REFERENCE));
    }
    for (CharSequence parameter : parameters) {
      Kind kind = Kind.of(parameter);
      operands.add(new Operand(registers[next], kind));
      next += kind.size();
    }
    return operands;
  }
}
