package pinchpoint.desktop.platform;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.robolectric.util.ReflectionHelpers;

/**
 * Makes a woven probe one store into the mapped file. The checks in {@link ByteBuffer#put} would
 * take a fifth of a Compose frame.
 */
public final class DirectProbes extends ClassVisitor {
  static final String CLASS = "io.pinchpoint.woven.Probe";

  private static final String PROBE = CLASS.replace('.', '/');
  private static final String SELF = Type.getInternalName(DirectProbes.class);
  private static final String UNSAFE = "sun/misc/Unsafe";
  private static final String UNSAFE_TYPE = "L" + UNSAFE + ";";

  private static ByteBuffer hits;

  private DirectProbes(ClassWriter writer) {
    super(Opcodes.ASM9, writer);
  }

  /** The class that probes call, or null if it is to stay as it was woven. */
  static byte[] codeFor(ClassLoader app) {
    try (InputStream file = app.getResourceAsStream(PROBE + ".class")) {
      if (file == null || app.getResource(UNSAFE + ".class") != null) {
        return null;
      }
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      new ClassReader(file).accept(new DirectProbes(writer), 0);
      return writer.toByteArray();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  public static Object unsafe() throws ClassNotFoundException {
    return ReflectionHelpers.getStaticField(Class.forName(UNSAFE.replace('/', '.')), "theUnsafe");
  }

  /** A byte for each probe, or null before the first has run. */
  static synchronized ByteBuffer hits() {
    return hits;
  }

  public static synchronized long addressOf(ByteBuffer opened) {
    if (hits == null) {
      // If the file could not be mapped, nobody reads these.
      hits = opened.isDirect() ? opened : ByteBuffer.allocateDirect(opened.capacity());
    }
    return ReflectionHelpers.<Long>getField(hits, "address");
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String type, String signature, String[] thrown) {
    MethodVisitor code = super.visitMethod(access, name, type, signature, thrown);
    if (name.equals("<clinit>")) {
      return new Initializer(code);
    } else if (!name.equals("hit")) {
      return code;
    }
    code.visitCode();
    code.visitFieldInsn(Opcodes.GETSTATIC, PROBE, "UNSAFE", UNSAFE_TYPE);
    code.visitFieldInsn(Opcodes.GETSTATIC, PROBE, "ADDRESS", "J");
    code.visitVarInsn(Opcodes.ILOAD, 0);
    code.visitInsn(Opcodes.I2L);
    code.visitInsn(Opcodes.LADD);
    code.visitInsn(Opcodes.ICONST_1);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, UNSAFE, "putByte", "(JB)V", false);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
    code.visitEnd();
    return null;
  }

  @Override
  public void visitEnd() {
    int constant = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
    visitField(constant, "UNSAFE", UNSAFE_TYPE, null, null).visitEnd();
    visitField(constant, "ADDRESS", "J", null, null).visitEnd();
    super.visitEnd();
  }

  private static final class Initializer extends MethodVisitor {
    Initializer(MethodVisitor code) {
      super(Opcodes.ASM9, code);
    }

    /** Its one field is the buffer. */
    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String type) {
      super.visitInsn(Opcodes.DUP);
      super.visitFieldInsn(opcode, owner, name, type);
      super.visitMethodInsn(Opcodes.INVOKESTATIC, SELF, "addressOf", "(" + type + ")J", false);
      super.visitFieldInsn(Opcodes.PUTSTATIC, PROBE, "ADDRESS", "J");
      super.visitMethodInsn(Opcodes.INVOKESTATIC, SELF, "unsafe", "()Ljava/lang/Object;", false);
      super.visitTypeInsn(Opcodes.CHECKCAST, UNSAFE);
      super.visitFieldInsn(Opcodes.PUTSTATIC, PROBE, "UNSAFE", UNSAFE_TYPE);
    }
  }
}
