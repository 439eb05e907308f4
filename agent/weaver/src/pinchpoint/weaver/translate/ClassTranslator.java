package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_8;

import com.android.tools.smali.dexlib2.AccessFlags;
import com.android.tools.smali.dexlib2.dexbacked.DexBackedMethod;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Field;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.MethodParameter;
import com.android.tools.smali.dexlib2.util.MethodUtil;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import pinchpoint.weaver.dex.BadInput;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.dex.ProbedCode;

/** Translates one class. A method that defeats it throws when called, and the rest still work. */
final class ClassTranslator {
  private static final String UNTRANSLATED = "pinchpoint: untranslated method ";
  private static final String THROWN = "Ljava/lang/Thread;Ljava/lang/Throwable;";
  private static final String UNSUPPORTED = "java/lang/UnsupportedOperationException";

  /** DEX has flags of its own above these. */
  private static final int JVM_FLAGS = 0xFFFF;

  private static final int MEMBER_ONLY_FLAGS = ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC;

  private final ClassDef type;
  private final List<ProbedCode> probes;
  private final String name;
  private final Hierarchy hierarchy;
  private final Nesting nesting;
  private final Constants constants;
  private final Annotations annotations;

  /** Why each method was given up, by its name and descriptor. */
  private final Map<String, String> failures = new HashMap<>();

  ClassTranslator(ClassDef type, List<ProbedCode> probes, Hierarchy hierarchy, Nesting nesting) {
    this.probes = probes;
    this.type = type;
    this.hierarchy = hierarchy;
    this.nesting = nesting;
    name = Names.internal(type.getType());
    constants = new Constants(hierarchy);
    annotations = new Annotations(type.getAnnotations());
  }

  byte[] translate() {
    // ASM cannot take back a method, so each failure starts the class again.
    while (true) {
      int known = failures.size();
      try {
        ClassWriter out = write();
        if (failures.size() == known) {
          return out.toByteArray();
        }
      } catch (MethodTooLargeException failure) {
        failures.put(failure.getMethodName() + failure.getDescriptor(), "too large for the JVM");
      } catch (ClassTooLargeException failure) {
        type.getMethods().forEach(method -> failures.put(key(method), "its class is too large"));
      }
      if (failures.size() == known) {
        throw new BadInput(Names.dotted(type.getType()) + " is too large for the JVM");
      }
    }
  }

  private ClassWriter write() {
    ClassWriter out = new ClassWriter(0);
    Calls calls = new Calls(type, hierarchy);
    List<Field> loaded = new ArrayList<>();
    // Reflection lists them in this order on ART.
    type.getInstanceFields().forEach(field -> writeField(out, field, loaded));
    type.getStaticFields().forEach(field -> writeField(out, field, loaded));
    boolean hasInitializer = false;
    int position = 0;
    for (Method method : type.getMethods()) {
      boolean isInitializer = method.getName().equals("<clinit>");
      hasInitializer |= isInitializer;
      ProbedCode probed = probes.isEmpty() ? null : probes.get(position++);
      writeMethod(out, method, probed, calls, isInitializer ? loaded : List.of());
    }
    if (!hasInitializer && !loaded.isEmpty()) {
      MethodVisitor initializer = out.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
      writeLoads(initializer, loaded);
      initializer.visitInsn(RETURN);
      initializer.visitMaxs(1, 0);
    }
    // The header comes last because the methods can add interfaces. ClassWriter allows that.
    writeHeader(out, calls.interfaces());
    return out;
  }

  private void writeHeader(ClassWriter out, Set<String> interfaces) {
    int access = type.getAccessFlags() & JVM_FLAGS & ~MEMBER_ONLY_FLAGS;
    out.visit(
        V1_8,
        access | ((access & ACC_INTERFACE) != 0 ? ACC_ABSTRACT : ACC_SUPER),
        name,
        annotations.signature(),
        Names.internal(type.getSuperclass()),
        interfaces.stream().map(Names::internal).toArray(String[]::new));
    out.visitSource(type.getSourceFile(), null);
    nesting.write(name, out);
    annotations.write(annotation -> out.visitAnnotation(annotation, true));
  }

  /** Adds the field to {@code loaded} if its first value is one that only code can give it. */
  private void writeField(ClassWriter out, Field field, List<Field> loaded) {
    Object value =
        field.getInitialValue() == null ? null : constants.loadable(field.getInitialValue());
    if (value instanceof Type
        || value instanceof Handle
        || value instanceof String && !field.getType().equals("Ljava/lang/String;")) {
      loaded.add(field);
      value = null;
    }
    Annotations own = new Annotations(field.getAnnotations());
    FieldVisitor visitor =
        out.visitField(
            field.getAccessFlags() & JVM_FLAGS,
            field.getName(),
            field.getType(),
            own.signature(),
            value);
    own.write(annotation -> visitor.visitAnnotation(annotation, true));
  }

  private void writeLoads(MethodVisitor out, List<Field> loaded) {
    for (Field field : loaded) {
      Constants.push(out, constants.loadable(field.getInitialValue()));
      out.visitFieldInsn(PUTSTATIC, name, field.getName(), field.getType());
    }
  }

  private void writeMethod(
      ClassWriter out, Method method, ProbedCode probed, Calls calls, List<Field> loaded) {
    Annotations own = new Annotations(method.getAnnotations());
    MethodVisitor visitor =
        out.visitMethod(
            flagsOf(method),
            method.getName(),
            Names.descriptor(method),
            own.signature(),
            own.exceptions());
    own.write(annotation -> visitor.visitAnnotation(annotation, true));
    annotations.writeDefault(method.getName(), visitor);
    writeAnnotatedCount(visitor, method);
    int position = 0;
    for (MethodParameter parameter : method.getParameters()) {
      int index = position++;
      new Annotations(parameter.getAnnotations())
          .write(annotation -> visitor.visitParameterAnnotation(index, annotation, true));
    }
    if (method.getImplementation() == null) {
      return;
    }
    String failure = failures.isEmpty() ? null : failures.get(key(method));
    if (failure != null) {
      writeRefusal(visitor, method, failure);
      return;
    }
    try {
      writeLoads(visitor, loaded);
      writeNotice(visitor, method);
      new MethodTranslator(method, probed, calls, constants).write(visitor);
    } catch (RuntimeException cause) {
      failures.put(key(method), String.valueOf(cause.getMessage()));
    }
  }

  /** DEX code takes the lock itself. Taking it twice does no harm, and reflection sees the flag. */
  private static int flagsOf(Method method) {
    boolean locks = AccessFlags.DECLARED_SYNCHRONIZED.isSet(method.getAccessFlags());
    return method.getAccessFlags() & JVM_FLAGS | (locks ? ACC_SYNCHRONIZED : 0);
  }

  /** The parameters that a compiler adds to a nested class's constructor have no annotations. */
  private void writeAnnotatedCount(MethodVisitor out, Method method) {
    if (MethodUtil.isConstructor(method)
        && nesting.isNested(name)
        && method instanceof DexBackedMethod read
        && !read.getParameterAnnotations().isEmpty()) {
      out.visitAnnotableParameterCount(read.getParameterAnnotations().size(), true);
    }
  }

  /** A crash reporter's handler may end the process, and then nobody else sees the exception. */
  private static void writeNotice(MethodVisitor out, Method method) {
    if (key(method).equals("uncaughtException(" + THROWN + ")V") && !MethodUtil.isStatic(method)) {
      for (int variable = 0; variable < 3; variable++) {
        out.visitVarInsn(ALOAD, variable);
      }
      String shape = "(Ljava/lang/Object;" + THROWN + ")V";
      Call.toDevice(Redirects.APP_SYSTEM, "handed", shape).accept(out);
    }
  }

  private static void writeRefusal(MethodVisitor out, Method method, String reason) {
    out.visitTypeInsn(NEW, UNSUPPORTED);
    out.visitInsn(DUP);
    out.visitLdcInsn(UNTRANSLATED + Names.qualified(method) + ": " + reason);
    out.visitMethodInsn(INVOKESPECIAL, UNSUPPORTED, "<init>", "(Ljava/lang/String;)V", false);
    out.visitInsn(ATHROW);
    out.visitMaxs(3, MethodUtil.getParameterRegisterCount(method));
  }

  private static String key(Method method) {
    return method.getName() + Names.descriptor(method);
  }
}
