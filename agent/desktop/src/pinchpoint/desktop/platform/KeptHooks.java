package pinchpoint.desktop.platform;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import pinchpoint.core.Hooks;

/**
 * One process's copies of the hooks that Frida placed in earlier ones. Each batch of Frida's stops
 * the JVM for a walk over all its classes, so these are written into the classes as they load. They
 * stay off until Frida would have placed them, so that every process reports the same hits.
 */
public final class KeptHooks {
  private static final String SELF = Type.getInternalName(KeptHooks.class);
  private static final Set<String> WANTED = ConcurrentHashMap.newKeySet();
  private static final Set<String> ON = ConcurrentHashMap.newKeySet();

  private final Map<String, Set<String>> byClass =
      WANTED.stream()
          .collect(Collectors.groupingBy(KeptHooks::classOf, HashMap::new, Collectors.toSet()));

  KeptHooks() {
    ON.clear();
  }

  public static void enter(String method, Object receiver, Object firstArgument) {
    if (ON.contains(method)) {
      Hooks.enter(method, receiver, firstArgument);
    }
  }

  public static void exit(String method) {
    if (ON.contains(method)) {
      Hooks.exit(method);
    }
  }

  boolean switchOn(String method) {
    boolean isKept = byClass.getOrDefault(classOf(method), Set.of()).contains(method);
    (isKept ? ON : WANTED).add(method);
    return isKept;
  }

  boolean hasAnyIn(String className) {
    return byClass.containsKey(className);
  }

  byte[] addTo(String className, byte[] code) {
    ClassReader reader = new ClassReader(code);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] thrown) {
            MethodVisitor body = super.visitMethod(access, name, type, signature, thrown);
            String method = className + "." + name + type;
            return byClass.get(className).contains(method) ? new Hook(body, method) : body;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static String classOf(String method) {
    return method.substring(0, method.lastIndexOf('.', method.indexOf('(')));
  }

  private static final class Hook extends MethodVisitor {
    private final String method;

    Hook(MethodVisitor body, String method) {
      super(Opcodes.ASM9, body);
      this.method = method;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitLdcInsn(method);
      visitVarInsn(Opcodes.ALOAD, 0);
      if (method.contains("(L")) {
        visitVarInsn(Opcodes.ALOAD, 1);
      } else {
        visitInsn(Opcodes.ACONST_NULL);
      }
      call("enter", "(Ljava/lang/String;Ljava/lang/Object;Ljava/lang/Object;)V");
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        visitLdcInsn(method);
        call("exit", "(Ljava/lang/String;)V");
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      super.visitMaxs(stack + 3, locals);
    }

    private void call(String name, String type) {
      visitMethodInsn(Opcodes.INVOKESTATIC, SELF, name, type, false);
    }
  }
}
