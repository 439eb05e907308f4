package pinchpoint.desktop.boot;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.robolectric.internal.AndroidSandbox;
import org.robolectric.internal.bytecode.ClassDetails;
import org.robolectric.internal.bytecode.ClassInstrumentor;
import org.robolectric.internal.bytecode.InstrumentationConfiguration;
import org.robolectric.pluginapi.Sdk;

/** Robolectric's loader, giving Android's classes direct calls wherever they can have them. */
final class FrameworkLoader extends AndroidSandbox.SdkSandboxClassLoader {
  private final InstrumentationConfiguration config;
  private final ShadowedMethods shadowed;
  private final ZipFile framework;

  FrameworkLoader(
      InstrumentationConfiguration config,
      Sdk sdk,
      ClassInstrumentor instrumentor,
      ShadowedMethods shadowed)
      throws IOException {
    super(config, sdk, instrumentor);
    this.config = config;
    this.shadowed = shadowed;
    framework = new ZipFile(sdk.getJarPath().toFile());
  }

  @Override
  public Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      try {
        Class<?> loaded = findLoadedClass(name);
        byte[] code = loaded == null ? withDirectCalls(name) : null;
        return code == null
            ? super.loadClass(name, resolve)
            : defineClass(name, code, 0, code.length);
      } catch (IOException unreadable) {
        throw new ClassNotFoundException(name, unreadable);
      }
    }
  }

  /** Null for a class that is left to Robolectric. */
  private byte[] withDirectCalls(String name) throws IOException {
    ZipEntry entry = framework.getEntry(name.replace('.', '/') + ".class");
    Predicate<String> methods =
        entry != null && config.shouldAcquire(name) ? shadowed.of(name) : null;
    if (methods == null) {
      return null;
    }
    try (InputStream file = framework.getInputStream(entry)) {
      byte[] code = file.readAllBytes();
      return config.shouldInstrument(new ClassDetails(code))
          ? null
          : DirectCalls.restore(code, methods);
    }
  }
}
