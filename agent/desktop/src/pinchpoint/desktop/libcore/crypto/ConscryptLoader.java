package pinchpoint.desktop.libcore.crypto;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.Provider;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Loads Conscrypt's build for the JDK out of sight of Android's classes. It looks for them on the
 * JVM's class path, where they cannot run.
 */
final class ConscryptLoader extends ClassLoader {
  private ConscryptLoader() {
    super(getPlatformClassLoader());
  }

  static Provider newProvider(String name) {
    try {
      Class<?> conscrypt = new ConscryptLoader().loadClass("org.conscrypt.Conscrypt");
      return (Provider) conscrypt.getMethod("newProvider", String.class).invoke(null, name);
    } catch (ReflectiveOperationException failure) {
      throw new UnsatisfiedLinkError("Conscrypt did not load: " + failure.getCause());
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!name.startsWith("org.conscrypt.")) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (file == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] code = file.readAllBytes();
      code = name.endsWith(".Platform") ? blindToAndroid(code) : code;
      return defineClass(name, code, 0, code.length);
    } catch (IOException unreadable) {
      throw new ClassNotFoundException(name, unreadable);
    }
  }

  @Override
  protected URL findResource(String name) {
    return getSystemResource(name);
  }

  private static byte[] blindToAndroid(byte[] code) {
    ClassNode type = new ClassNode(Opcodes.ASM9);
    new ClassReader(code).accept(type, 0);
    for (var method : type.methods) {
      for (var each : method.instructions) {
        if (each instanceof LdcInsnNode text && text.cst.equals("android.app.Application")) {
          text.cst = "android.Absent";
        }
      }
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }
}
