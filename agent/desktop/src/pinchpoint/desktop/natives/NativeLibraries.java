package pinchpoint.desktop.natives;

import android.os.Build;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Stands in, with Java, for the small native libraries of androidx. JNI finds a method by its name
 * and its class's, so no shrinker changes those.
 */
public final class NativeLibraries {
  private static final Set<String> LIBRARIES =
      Set.of("androidx.graphics.path", "datastore_shared_counter");

  /** For each class with native methods, the class that has a static namesake of each. */
  private static final Map<String, Class<?>> STAND_INS =
      Map.of(
          "androidx.graphics.path.ConicConverter",
          Conics.class,
          "androidx.graphics.path.PathIteratorPreApi34Impl",
          PathIterators.class,
          "androidx.datastore.core.NativeSharedCounter",
          SharedCounters.class,
          "androidx.sqlite.driver.bundled.BundledSQLiteDriverKt",
          BundledSqlite.Driver.class,
          "androidx.sqlite.driver.bundled.BundledSQLiteConnectionKt",
          BundledSqlite.Connection.class,
          "androidx.sqlite.driver.bundled.BundledSQLiteStatementKt",
          BundledSqlite.Statement.class);

  private NativeLibraries() {}

  public static boolean has(String library) {
    return LIBRARIES.contains(library)
        || library.equals("sqliteJni") && Build.VERSION.SDK_INT >= 35;
  }

  /** The app's class with bodies for its native methods, or null if it needs none from here. */
  public static byte[] bind(String className, ClassLoader app) {
    Class<?> standIn = STAND_INS.get(className);
    if (standIn == null) {
      return null;
    }
    try (InputStream file = app.getResourceAsStream(className.replace('.', '/') + ".class")) {
      if (file == null) {
        return null;
      }
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(file).accept(new Binder(writer, standIn), 0);
      return writer.toByteArray();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private static final class Binder extends ClassVisitor {
    private final Class<?> standIn;

    Binder(ClassWriter writer, Class<?> standIn) {
      super(Opcodes.ASM9, writer);
      this.standIn = standIn;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String type, String signature, String[] thrown) {
      if ((access & Opcodes.ACC_NATIVE) == 0 || !isSupplied(name, type)) {
        return super.visitMethod(access, name, type, signature, thrown);
      }
      MethodVisitor code =
          super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, type, signature, thrown);
      int slots = (access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
      code.visitCode();
      for (Type parameter : Type.getArgumentTypes(type)) {
        code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slots);
        slots += parameter.getSize();
      }
      code.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(standIn), name, type, false);
      code.visitInsn(Type.getReturnType(type).getOpcode(Opcodes.IRETURN));
      code.visitMaxs(slots + 2, slots);
      code.visitEnd();
      return null;
    }

    private boolean isSupplied(String name, String type) {
      return Arrays.stream(standIn.getMethods())
          .anyMatch(each -> (name + type).equals(each.getName() + Type.getMethodDescriptor(each)));
    }
  }
}
