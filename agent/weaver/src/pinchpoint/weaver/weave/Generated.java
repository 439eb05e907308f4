package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.AccessFlags;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Field;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.immutable.ImmutableClassDef;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethod;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethodImplementation;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethodParameter;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction10x;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction31c;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction3rc;
import com.android.tools.smali.dexlib2.immutable.reference.ImmutableMethodReference;
import com.android.tools.smali.dexlib2.immutable.reference.ImmutableStringReference;
import java.util.Collection;
import java.util.List;

/** Builds the few classes and calls that the weaver adds. */
final class Generated {
  static final int PUBLIC_STATIC = AccessFlags.PUBLIC.getValue() | AccessFlags.STATIC.getValue();
  static final Instruction RETURN = new ImmutableInstruction10x(Opcode.RETURN_VOID);

  private Generated() {}

  static MethodReference reference(String owner, String name, String result, String... parameters) {
    return new ImmutableMethodReference(owner, name, List.of(parameters), result);
  }

  /** A static call whose arguments, none of them wide, start at a register. */
  static Instruction call(MethodReference method, int firstRegister) {
    int count = method.getParameterTypes().size();
    return new ImmutableInstruction3rc(Opcode.INVOKE_STATIC_RANGE, firstRegister, count, method);
  }

  static Instruction string(int register, String value) {
    return new ImmutableInstruction31c(
        Opcode.CONST_STRING_JUMBO, register, new ImmutableStringReference(value));
  }

  static Method method(MethodReference name, int access, int registers, Instruction... code) {
    return new ImmutableMethod(
        name.getDefiningClass(),
        name.getName(),
        name.getParameterTypes().stream()
            .map(type -> new ImmutableMethodParameter(type.toString(), null, null))
            .toList(),
        name.getReturnType(),
        access,
        null,
        null,
        new ImmutableMethodImplementation(registers, List.of(code), null, null));
  }

  static ClassDef type(String name, List<Field> fields, Collection<Method> methods) {
    int access =
        AccessFlags.PUBLIC.getValue()
            | AccessFlags.FINAL.getValue()
            | AccessFlags.SYNTHETIC.getValue();
    return new ImmutableClassDef(
        name, access, "Ljava/lang/Object;", null, null, null, fields, methods);
  }
}
