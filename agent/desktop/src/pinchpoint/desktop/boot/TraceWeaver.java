package pinchpoint.desktop.boot;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodNode;

/** Writes calls of the core's {@code Traces} into the app's and Android's classes as they load. */
final class TraceWeaver implements ClassFileTransformer {
  private static final String TRACES = "pinchpoint/core/Traces";
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final int NO_CODE = Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE;

  /** Matches a class's name, a dot and a method's name. */
  private final Pattern wanted;

  TraceWeaver(Pattern wanted) {
    this.wanted = wanted;
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String path, Class<?> redefined, ProtectionDomain domain, byte[] code) {
    if (path == null || redefined != null || !seesTheCore(loader) || isOurs(path, loader)) {
      return null;
    }
    if (path.contains("$Proxy") && (domain == null || domain.getCodeSource() == null)) {
      return null; // The JDK makes it, in a module that cannot see the core.
    }
    String prefix = path.replace('/', '.') + ".";
    Matcher start = wanted.matcher(prefix);
    return start.matches() || start.hitEnd() ? woven(prefix, code) : null;
  }

  private static boolean seesTheCore(ClassLoader loader) {
    return loader instanceof FrameworkLoader
        || loader != null && loader.getParent() instanceof FrameworkLoader;
  }

  /** Android's loader also has Robolectric and its libraries, which the app cannot see. */
  private static boolean isOurs(String path, ClassLoader loader) {
    return path.startsWith("pinchpoint/")
        || loader instanceof FrameworkLoader
            && Stream.of("android/", "com/android/", "dalvik/").noneMatch(path::startsWith);
  }

  private byte[] woven(String prefix, byte[] code) {
    ClassReader reader = new ClassReader(code);
    ClassWriter writer = new ClassWriter(reader, 0);
    boolean[] changed = {false};
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] thrown) {
            MethodVisitor out = super.visitMethod(access, name, type, signature, thrown);
            if ((access & NO_CODE) != 0
                || name.startsWith("$$robo$")
                || name.equals("__constructor__")
                || !wanted.matcher(prefix + name).matches()) {
              return out;
            }
            changed[0] = true;
            return new MethodNode(Opcodes.ASM9, access, name, type, signature, thrown) {
              @Override
              public void visitEnd() {
                accept(new Traced(out, this, prefix + name + type));
              }
            };
          }
        },
        0);
    return changed[0] ? writer.toByteArray() : null;
  }

  /** The device verifies no class, so the stack maps can go. */
  private static final class Traced extends MethodVisitor {
    private final MethodNode method;
    private final String fullName;
    private final GeneratorAdapter code;
    private final Label body = new Label();

    /** The local variable that holds what {@code enterWith} has returned. */
    private final int call;

    Traced(MethodVisitor out, MethodNode method, String fullName) {
      super(Opcodes.ASM9, out);
      this.method = method;
      this.fullName = fullName;
      code = new GeneratorAdapter(out, method.access, method.name, method.desc);
      call = method.maxLocals;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      code.push(fullName);
      if ((method.access & Opcodes.ACC_STATIC) != 0) {
        mv.visitInsn(Opcodes.ACONST_NULL);
      } else {
        code.loadThis();
      }
      code.loadArgArray();
      invoke("enterWith", "(Ljava/lang/String;" + OBJECT + "[" + OBJECT + ")" + OBJECT);
      mv.visitVarInsn(Opcodes.ASTORE, call);
      mv.visitLabel(body);
    }

    @Override
    public void visitFrame(int kind, int locals, Object[] local, int depth, Object[] stack) {}

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.RETURN) {
        mv.visitVarInsn(Opcodes.ALOAD, call);
        invoke("returnedNothing", "(" + OBJECT + ")V");
      } else if (opcode >= Opcodes.IRETURN && opcode < Opcodes.RETURN) {
        Type result = Type.getReturnType(method.desc);
        mv.visitInsn(result.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
        code.valueOf(result);
        end("returned");
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      // Last in the table, so that the method's own handlers come first.
      Label handler = new Label();
      mv.visitTryCatchBlock(body, handler, handler, null);
      mv.visitLabel(handler);
      mv.visitInsn(Opcodes.DUP);
      end("threw");
      mv.visitInsn(Opcodes.ATHROW);
      super.visitMaxs(stack + 10, locals + 1);
    }

    private void end(String how) {
      mv.visitVarInsn(Opcodes.ALOAD, call);
      invoke(how, "(" + OBJECT + OBJECT + ")V");
    }

    private void invoke(String name, String type) {
      mv.visitMethodInsn(Opcodes.INVOKESTATIC, TRACES, name, type, false);
    }
  }
}
