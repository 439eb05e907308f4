package pinchpoint.desktop.boot;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.robolectric.internal.AndroidSandbox;
import org.robolectric.internal.bytecode.ClassDetails;
import org.robolectric.internal.bytecode.ClassInstrumentor;
import org.robolectric.internal.bytecode.InstrumentationConfiguration;
import org.robolectric.internal.bytecode.UrlResourceProvider;
import org.robolectric.pluginapi.Sdk;
import org.robolectric.util.ReflectionHelpers;

/** Robolectric's loader, giving Android's classes direct calls wherever they can have them. */
final class FrameworkLoader extends AndroidSandbox.SdkSandboxClassLoader {
  private final InstrumentationConfiguration config;
  private final ShadowedMethods shadowed;
  private final ZipFile framework;
  private final BootImage image;

  FrameworkLoader(
      InstrumentationConfiguration config,
      Sdk sdk,
      ClassInstrumentor instrumentor,
      ShadowedMethods shadowed,
      BootImage image)
      throws IOException {
    super(config, sdk, instrumentor);
    this.config = config;
    this.shadowed = shadowed;
    this.image = image;
    framework = new ZipFile(sdk.getJarPath().toFile());
    // Robolectric reads the classes that are left to it from here.
    ReflectionHelpers.setField(this, "resourceProvider", new Jar(sdk.getJarPath().toUri().toURL()));
  }

  @Override
  public Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      try {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
          return loaded;
        }
        byte[] code = image.codeOf(name, this::withDirectCalls);
        loaded =
            code == null ? super.loadClass(name, resolve) : defineClass(name, code, 0, code.length);
        image.noteLoaded(loaded);
        return loaded;
      } catch (IOException unreadable) {
        throw new ClassNotFoundException(name, unreadable);
      }
    }
  }

  /** The host has unpacked the fonts. Finding none here, Robolectric does not do it again. */
  @Override
  public URL getResource(String name) {
    return name.equals("fonts/") ? null : super.getResource(name);
  }

  /** Null for a class that is left to Robolectric. */
  private byte[] withDirectCalls(String name) throws IOException {
    ZipEntry entry = framework.getEntry(name.replace('.', '/') + ".class");
    if (entry == null || !config.shouldAcquire(name)) {
      return null;
    }
    try (InputStream file = framework.getInputStream(entry)) {
      byte[] code = Java21Classes.forJava17(file.readAllBytes());
      return config.shouldInstrument(new ClassDetails(code))
          ? null
          : DirectCalls.restore(code, shadowed.of(name));
    }
  }

  private static final class Jar extends UrlResourceProvider {
    Jar(URL file) {
      super(file);
    }

    @Override
    public InputStream getResourceAsStream(String name) {
      InputStream found = super.getResourceAsStream(name);
      if (found == null || !name.endsWith(".class")) {
        return found;
      }
      try (found) {
        return new ByteArrayInputStream(Java21Classes.forJava17(found.readAllBytes()));
      } catch (IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
    }
  }
}
