package pinchpoint.desktop.boot;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Robolectric moves each framework method's code to a private twin, and reaches it by a dynamic
 * call that is slow to link and to run. This moves the code back wherever no shadow steps in, and
 * gives the other calls to {@link Linker}.
 */
final class DirectCalls extends ClassVisitor {
  private static final String CONSTRUCTOR = "__constructor__";
  private static final String PREFIX = "$$robo$$";
  private static final String NATIVE_BINDING = "$nativeBinding";
  private static final String THEIR_LINKER =
      "org/robolectric/internal/bytecode/InvokeDynamicSupport";
  private static final String OUR_LINKER = Type.getInternalName(Linker.class);

  private final String owner;
  private final boolean isInterface;
  private final String twinPrefix;

  /** The access flags of the methods to restore, by name and descriptor. */
  private final Map<String, Integer> restored = new HashMap<>();

  private DirectCalls(ClassReader reader, ClassWriter writer, Predicate<String> shadowed) {
    super(Opcodes.ASM9, writer);
    owner = reader.getClassName();
    isInterface = (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0;
    twinPrefix = PREFIX + owner.replace('/', '_').replace('$', '_') + "$";
    Set<String> all = new HashSet<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            if ((access & Opcodes.ACC_NATIVE) == 0 || name.endsWith(NATIVE_BINDING)) {
              all.add(name + descriptor);
            }
            if (!shadowed.test(name)) {
              restored.put(name + descriptor, access);
            }
            return null;
          }
        },
        ClassReader.SKIP_CODE);
    restored
        .keySet()
        .removeIf(
            method ->
                !all.contains(twinPrefix + method)
                    || all.contains(PREFIX + method.replace("(", NATIVE_BINDING + "(")));
  }

  static byte[] restore(byte[] instrumented, Predicate<String> shadowed) {
    ClassReader reader = new ClassReader(instrumented);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new DirectCalls(reader, writer, shadowed), 0);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    if (restored.containsKey(name + descriptor)) {
      return null;
    }
    String real = name.startsWith(twinPrefix) ? name.substring(twinPrefix.length()) : "";
    Integer realAccess = restored.get(real + descriptor);
    if (realAccess == null) {
      MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
      return real.isEmpty() ? new DynamicCalls(code) : code;
    }
    // Shadows of other methods may still call the twin.
    forward(super.visitMethod(access, name, descriptor, null, null), access, real, descriptor);
    int flags = realAccess | access & Opcodes.ACC_SYNCHRONIZED;
    return super.visitMethod(flags, real, descriptor, signature, thrown);
  }

  private void forward(MethodVisitor code, int access, String name, String descriptor) {
    boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
    int slots = 0;
    code.visitCode();
    if (!isStatic) {
      code.visitVarInsn(Opcodes.ALOAD, slots++);
    }
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slots);
      slots += parameter.getSize();
    }
    int invoke = isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL;
    code.visitMethodInsn(invoke, owner, name, descriptor, isInterface);
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
    code.visitMaxs(slots + 2, slots);
    code.visitEnd();
  }

  private final class DynamicCalls extends MethodVisitor {
    DynamicCalls(MethodVisitor writer) {
      super(Opcodes.ASM9, writer);
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String type, Handle link, Object... extras) {
      // A constructor calls its superclass's, and then the rest of itself by a dynamic call.
      String withoutThis = "(" + type.substring(type.indexOf(';') + 1);
      if (name.equals(CONSTRUCTOR) && restored.containsKey(name + withoutThis)) {
        super.visitMethodInsn(Opcodes.INVOKESPECIAL, owner, name, withoutThis, false);
      } else if (link.getOwner().equals(THEIR_LINKER) && Linker.METHODS.contains(link.getName())) {
        Handle ours = new Handle(link.getTag(), OUR_LINKER, link.getName(), link.getDesc(), false);
        super.visitInvokeDynamicInsn(name, type, ours, extras);
      } else {
        super.visitInvokeDynamicInsn(name, type, link, extras);
      }
    }
  }
}
