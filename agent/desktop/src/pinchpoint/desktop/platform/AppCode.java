package pinchpoint.desktop.platform;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads the app's classes, and after a restart leaves out the probes that have fired. There is a
 * probe for every few instructions, and the busiest code is the first to lose them all. A subclass
 * of Thread is made to wait for its turn.
 */
final class AppCode {
  private record Lean(byte[] code, int[] probesLeft) {}

  /** The host puts this into the probes' folder if it only wants to know of each first hit. */
  private static final String NEVER_CLEARED = "never-cleared";

  private static final String PROBE = DirectProbes.CLASS.replace('.', '/');

  private static final String THREAD = "java/lang/Thread";
  private static final String TURNS = "pinchpoint/desktop/process/Turns";

  private static AppCode instance;

  private final Map<String, Lean> known = new ConcurrentHashMap<>();
  private final ZipFile jar;

  /** Null while every probe has to stay. */
  private volatile ByteBuffer hits;

  private AppCode(ZipFile jar) {
    this.jar = jar;
  }

  /** A JVM runs one app. */
  static AppCode forNewProcess(Path classes) throws IOException {
    if (instance == null) {
      instance = new AppCode(new ZipFile(classes.toFile()));
    }
    String folder = System.getProperty("pinchpoint.probes");
    if (folder != null && Files.exists(Path.of(folder, NEVER_CLEARED))) {
      instance.hits = DirectProbes.hits();
    }
    return instance;
  }

  /** Null if the app has no such class. */
  byte[] of(String className) {
    Lean lean = known.get(className);
    if (lean != null && !hasAnyFired(lean.probesLeft)) {
      return lean.code;
    }
    byte[] code = read(className);
    if (code == null || hits == null && !LockedCode.mayTakeLocks(code) && !isThread(code)) {
      return code;
    }
    lean = rewrite(code);
    known.put(className, lean);
    return lean.code;
  }

  private byte[] read(String name) {
    ZipEntry entry = jar.getEntry(name.replace('.', '/') + ".class");
    try (InputStream file = entry == null ? null : jar.getInputStream(entry)) {
      return file == null ? null : file.readAllBytes();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private boolean hasAnyFired(int[] probes) {
    for (int probe : probes) {
      if (hasFired(probe)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasFired(int probe) {
    return hits != null && probe < hits.capacity() && hits.get(probe) != 0;
  }

  private Lean rewrite(byte[] code) {
    ClassReader reader = new ClassReader(code);
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    IntStream.Builder left = IntStream.builder();
    boolean changed = false;
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode each : method.instructions.toArray()) {
        int probe = isProbe(each) ? numberPushedBy(each.getPrevious()) : -1;
        if (probe < 0) {
          continue;
        } else if (!hasFired(probe)) {
          left.add(probe);
        } else {
          method.instructions.remove(each.getPrevious());
          method.instructions.remove(each);
          changed = true;
        }
      }
      changed |= LockedCode.guard(method);
      if (type.superName.equals(THREAD) && isRun(method)) {
        method.instructions.insert(
            new MethodInsnNode(Opcodes.INVOKESTATIC, TURNS, "awaitTurn", "()V"));
        changed = true;
      }
    }
    if (!changed) {
      return new Lean(code, left.build().toArray());
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    return new Lean(writer.toByteArray(), left.build().toArray());
  }

  private static boolean isThread(byte[] code) {
    return new ClassReader(code).getSuperName().equals(THREAD);
  }

  private static boolean isRun(MethodNode method) {
    return (method.name + method.desc).equals("run()V") && method.instructions.size() > 0;
  }

  private static boolean isProbe(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.owner.equals(PROBE)
        && call.name.equals("hit");
  }

  /** Negative if it pushes no constant. */
  private static int numberPushedBy(AbstractInsnNode push) {
    if (push instanceof LdcInsnNode constant) {
      return constant.cst instanceof Integer number ? number : -1;
    } else if (push instanceof IntInsnNode small) {
      return small.operand;
    }
    boolean isTiny =
        push != null
            && push.getOpcode() >= Opcodes.ICONST_0
            && push.getOpcode() <= Opcodes.ICONST_5;
    return isTiny ? push.getOpcode() - Opcodes.ICONST_0 : -1;
  }
}
