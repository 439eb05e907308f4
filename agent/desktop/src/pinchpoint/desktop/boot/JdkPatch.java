package pinchpoint.desktop.boot;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Puts the JDK's dates, timers, executors and timed waits on the device's clock. It is a Java agent
 * because patching the module on the command line would switch off the boot image.
 */
public final class JdkPatch {
  private record Copy(Class<?> ours, Class<?> jdks) {}

  private static final String CALLS = "java/lang/DeviceCalls";
  private static final List<String> CLASSES =
      List.of(
          "java.io.File",
          "java.io.FileOutputStream",
          "java.io.RandomAccessFile",
          "java.lang.Thread",
          "java.lang.ref.ReferenceQueue",
          "java.net.InetAddress",
          "java.time.Clock$SystemClock",
          "java.time.Instant",
          "java.util.Date",
          "java.util.GregorianCalendar",
          "java.util.Timer",
          "java.util.TimerThread",
          "sun.util.locale.provider.CalendarProviderImpl");
  private static final List<String> CONCURRENT_CLASSES =
      List.of(
          "AbstractExecutorService",
          "CompletableFuture",
          "CompletableFuture$Signaller",
          "Exchanger",
          "FutureTask",
          "LinkedTransferQueue",
          "LinkedTransferQueue$DualNode",
          "Phaser$QNode",
          "ScheduledThreadPoolExecutor",
          "ScheduledThreadPoolExecutor$ScheduledFutureTask",
          "SynchronousQueue$TransferQueue",
          "SynchronousQueue$TransferStack",
          "ThreadPoolExecutor",
          "TimeUnit",
          "locks.LockSupport",
          "locks.AbstractQueuedSynchronizer",
          "locks.AbstractQueuedSynchronizer$ConditionObject",
          "locks.AbstractQueuedLongSynchronizer",
          "locks.AbstractQueuedLongSynchronizer$ConditionObject");
  private static final Map<String, Set<String>> REPLACED =
      Map.of(
          "java/lang/System", Set.of("currentTimeMillis", "nanoTime"),
          "java/lang/Thread", Set.of("sleep", "join"),
          "java/time/Clock", Set.of("currentInstant"),
          "java/time/Clock$SystemClock", Set.of("currentInstant"),
          "java/util/concurrent/locks/LockSupport", Set.of("parkNanos", "parkUntil"));

  /** Empty in a rehearsal, which has no agent. */
  private static List<Copy> copies = List.of();

  private JdkPatch() {}

  public static void premain(String arguments, Instrumentation jvm)
      throws IOException, ReflectiveOperationException, UnmodifiableClassException {
    copies = List.of(copy(JdkCalls.class), copy(CoreCalls.class));
    List<ClassDefinition> patched = new ArrayList<>(CorePatch.prepare());
    Stream<String> concurrent = CONCURRENT_CLASSES.stream().map("java.util.concurrent."::concat);
    for (String name :
        Stream.of(CLASSES.stream(), concurrent, SocketNotices.CLASSES.stream())
            .flatMap(names -> names)
            .toList()) {
      try (InputStream file = Object.class.getResourceAsStream(fileOf(name))) {
        // Nested classes come and go between JDKs.
        if (file != null) {
          patched.add(new ClassDefinition(Class.forName(name, false, null), patch(file)));
        }
      }
    }
    jvm.redefineClasses(patched.toArray(ClassDefinition[]::new));
  }

  /** Gives the JDK's copies of our classes the fields that have been set in ours. */
  public static void connect() throws ReflectiveOperationException {
    for (Copy copy : copies) {
      for (Field field : copy.ours.getFields()) {
        copy.jdks.getField(field.getName()).set(null, field.get(null));
      }
    }
  }

  private static Copy copy(Class<?> ours) throws IOException, IllegalAccessException {
    ClassWriter copy = new ClassWriter(0);
    Map<String, String> names =
        Map.of(
            Type.getInternalName(JdkCalls.class),
            CALLS,
            Type.getInternalName(CoreCalls.class),
            CoreEdits.CALLS);
    try (InputStream file = ours.getResourceAsStream(fileOf(ours.getName()))) {
      new ClassReader(file)
          .accept(new ClassRemapper(copy, new SimpleRemapper(Opcodes.ASM9, names)), 0);
    }
    MethodHandles.Lookup inJdk =
        MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup());
    return new Copy(ours, inJdk.defineClass(copy.toByteArray()));
  }

  static String fileOf(String className) {
    return "/" + className.replace('.', '/') + ".class";
  }

  private static byte[] patch(InputStream file) throws IOException {
    ClassReader reader = new ClassReader(file);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
            if (ThreadNotices.OWNERS.contains(reader.getClassName())) {
              return new ThreadNotices(code, reader.getClassName(), name, CALLS);
            } else if (!reader.getClassName().equals("java/net/InetAddress")) {
              return SocketNotices.CLASSES.contains(reader.getClassName().replace('/', '.'))
                  ? SocketNotices.add(code, reader.getClassName(), name, CALLS)
                  : FileNotices.add(new Redirection(code), reader.getClassName(), name, CALLS);
            }
            boolean looksUp =
                name.equals("getAllByName") && descriptor.startsWith("(Ljava/lang/String;)");
            return looksUp ? new LookUpNotice(code) : code;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static final class Redirection extends MethodVisitor {
    Redirection(MethodVisitor writer) {
      super(Opcodes.ASM9, writer);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      if (name.equals("wait") && descriptor.startsWith("(J")) {
        call("waitOn", "(Ljava/lang/Object;" + descriptor.substring(1));
      } else if (!REPLACED.getOrDefault(owner, Set.of()).contains(name)) {
        super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
        if (owner.equals("java/io/FileSystem") && name.equals("getLastModifiedTime")) {
          call("ofFile", "(J)J");
        }
      } else if (opcode == Opcodes.INVOKESTATIC) {
        call(name, descriptor);
      } else {
        call(name, "(L" + owner + ";" + descriptor.substring(1));
      }
    }

    private void call(String name, String descriptor) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, CALLS, name, descriptor, false);
    }
  }

  private static final class LookUpNotice extends MethodVisitor {
    LookUpNotice(MethodVisitor writer) {
      super(Opcodes.ASM9, writer);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      visitVarInsn(Opcodes.ALOAD, 0);
      visitMethodInsn(Opcodes.INVOKESTATIC, CALLS, "lookingUp", "(Ljava/lang/String;)V", false);
    }
  }
}
