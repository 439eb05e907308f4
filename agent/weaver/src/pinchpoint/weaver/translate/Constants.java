package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.H_GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTFIELD;
import static org.objectweb.asm.Opcodes.H_PUTSTATIC;

import com.android.tools.smali.dexlib2.MethodHandleType;
import com.android.tools.smali.dexlib2.ValueType;
import com.android.tools.smali.dexlib2.iface.reference.FieldReference;
import com.android.tools.smali.dexlib2.iface.reference.MethodHandleReference;
import com.android.tools.smali.dexlib2.iface.reference.MethodProtoReference;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.iface.value.BooleanEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.ByteEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.CharEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.DoubleEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.EncodedValue;
import com.android.tools.smali.dexlib2.iface.value.FloatEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.IntEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.LongEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.MethodHandleEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.MethodTypeEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.ShortEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.StringEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.TypeEncodedValue;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;

/** Turns DEX constants into the objects that stand for them in ASM. */
record Constants(Hierarchy hierarchy) {
  /** A primitive, a string or a class; null for any other value. */
  static Object plain(EncodedValue value) {
    return switch (value.getValueType()) {
      case ValueType.BOOLEAN -> ((BooleanEncodedValue) value).getValue();
      case ValueType.BYTE -> ((ByteEncodedValue) value).getValue();
      case ValueType.CHAR -> ((CharEncodedValue) value).getValue();
      case ValueType.SHORT -> ((ShortEncodedValue) value).getValue();
      case ValueType.INT -> ((IntEncodedValue) value).getValue();
      case ValueType.LONG -> ((LongEncodedValue) value).getValue();
      case ValueType.FLOAT -> ((FloatEncodedValue) value).getValue();
      case ValueType.DOUBLE -> ((DoubleEncodedValue) value).getValue();
      case ValueType.STRING -> ((StringEncodedValue) value).getValue();
      case ValueType.TYPE -> Type.getType(((TypeEncodedValue) value).getValue());
      default -> null;
    };
  }

  /** Anything that {@code ldc} can push. */
  Object loadable(EncodedValue value) {
    if (value instanceof MethodHandleEncodedValue handle) {
      return handle(handle.getValue());
    } else if (value instanceof MethodTypeEncodedValue type) {
      return methodType(type.getValue());
    }
    return plain(value);
  }

  /** DEX can name a primitive's class as a constant, which the JVM keeps in a field. */
  static void push(MethodVisitor out, Object constant) {
    if (constant instanceof Type type && type.getSort() < Type.ARRAY) {
      String name = type.getClassName();
      String box =
          switch (name) {
            case "int" -> "Integer";
            case "char" -> "Character";
            default -> Character.toUpperCase(name.charAt(0)) + name.substring(1);
          };
      out.visitFieldInsn(Opcodes.GETSTATIC, "java/lang/" + box, "TYPE", "Ljava/lang/Class;");
    } else {
      out.visitLdcInsn(constant);
    }
  }

  static Type methodType(MethodProtoReference shape) {
    return Type.getMethodType(Names.descriptor(shape.getParameterTypes(), shape.getReturnType()));
  }

  Handle handle(MethodHandleReference handle) {
    int tag =
        switch (handle.getMethodHandleType()) {
          case MethodHandleType.STATIC_PUT -> H_PUTSTATIC;
          case MethodHandleType.STATIC_GET -> H_GETSTATIC;
          case MethodHandleType.INSTANCE_PUT -> H_PUTFIELD;
          case MethodHandleType.INSTANCE_GET -> H_GETFIELD;
          case MethodHandleType.INVOKE_STATIC -> H_INVOKESTATIC;
          case MethodHandleType.INVOKE_INSTANCE -> H_INVOKEVIRTUAL;
          case MethodHandleType.INVOKE_CONSTRUCTOR -> H_NEWINVOKESPECIAL;
          case MethodHandleType.INVOKE_DIRECT -> H_INVOKESPECIAL;
          default -> H_INVOKEINTERFACE;
        };
    if (handle.getMemberReference() instanceof FieldReference field) {
      String owner = Names.internal(field.getDefiningClass());
      return new Handle(tag, owner, field.getName(), field.getType(), false);
    }
    MethodReference method = (MethodReference) handle.getMemberReference();
    String owner = method.getDefiningClass();
    return new Handle(
        tag,
        Names.internal(owner),
        method.getName(),
        Names.descriptor(method),
        hierarchy.isInterface(owner));
  }
}
