package pinchpoint.desktop.boot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.ConscryptMode;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.annotation.LooperMode;
import org.robolectric.annotation.ResourcesMode;
import org.robolectric.annotation.SQLiteMode;
import org.robolectric.annotation.experimental.LazyApplication;
import org.robolectric.config.AndroidConfigurer;
import org.robolectric.interceptors.AndroidInterceptors;
import org.robolectric.internal.AndroidSandbox;
import org.robolectric.internal.bytecode.ClassInstrumentor;
import org.robolectric.internal.bytecode.InstrumentationConfiguration;
import org.robolectric.internal.bytecode.Interceptors;
import org.robolectric.internal.bytecode.ShadowMap;
import org.robolectric.internal.bytecode.ShadowProviders;
import org.robolectric.internal.bytecode.ShadowWrangler;
import org.robolectric.manifest.AndroidManifest;
import org.robolectric.pluginapi.Sdk;
import org.robolectric.pluginapi.SdkProvider;
import org.robolectric.pluginapi.config.ConfigurationStrategy;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.inject.Injector;
import pinchpoint.desktop.shadows.Shadows;

/** Android's own classes, running on Robolectric with our choice of shadows. */
@SuppressWarnings("deprecation") // Robolectric still wants to be told its SQLite mode.
public final class Framework {
  private final BootImage image = new BootImage(Path.of(System.getProperty("pinchpoint.image")));
  private final AndroidSandbox sandbox;

  Framework(int apiLevel) throws IOException {
    Injector injector =
        new Injector.Builder().bind(Properties.class, System.getProperties()).build();
    Sdk sdk =
        injector.getInstance(SdkProvider.class).getSdks().stream()
            .filter(each -> each.getApiLevel() == apiLevel)
            .findFirst()
            .orElseThrow();
    // Java21Classes makes the framework that asks for more run on this Java.
    ReflectionHelpers.setField(sdk, "requiredJavaVersion", Runtime.version().feature());
    ShadowProviders providers = injector.getInstance(ShadowProviders.class);
    // Of two for one method, the later counts.
    Interceptors interceptors =
        new Interceptors(
            Stream.concat(AndroidInterceptors.all().stream(), Stream.of(new WallClock())).toList());
    InstrumentationConfiguration.Builder classes = InstrumentationConfiguration.newBuilder();
    new AndroidConfigurer(providers).configure(classes, interceptors);
    classes.doNotAcquirePackage(Framework.class.getPackageName());

    FrameworkLoader loader =
        new FrameworkLoader(
            classes.build(),
            sdk,
            injector.getInstance(ClassInstrumentor.class),
            new ShadowedMethods(Shadows.all()),
            image);
    sandbox =
        new AndroidSandbox(
            sdk,
            sdk,
            ResourcesMode.Mode.BINARY,
            new AndroidSandbox.TestEnvironmentSpec(),
            loader,
            providers,
            SQLiteMode.Mode.NATIVE);
    ShadowMap shadows =
        providers.getBaseShadowMap().newBuilder().addShadowClasses(Shadows.all()).build();
    sandbox.replaceShadowMap(shadows);
    Linker.shadows =
        new ShadowWrangler(
            shadows,
            new DisabledShadows(apiLevel),
            interceptors,
            List.of(new PointerIndexErrors(), new DragStart(), new MissingAnswers()));
    sandbox.configure(Linker.shadows, interceptors);
  }

  ClassLoader loader() {
    return sandbox.getRobolectricClassLoader();
  }

  /**
   * Installs the APK, or none for null, with empty data and a placeholder Application. Main thread
   * only.
   */
  public void setUp(Path apk, String qualifiers) {
    Config config =
        new Config.Builder(Config.Builder.defaults().build())
            .setApplication(android.app.Application.class)
            .setQualifiers(qualifiers)
            .build();
    Settings settings =
        new Settings(
            Map.of(
                Config.class, config,
                ConscryptMode.Mode.class, ConscryptMode.Mode.OFF,
                LooperMode.Mode.class, LooperMode.Mode.PAUSED,
                LazyApplication.LazyLoad.class, LazyApplication.LazyLoad.OFF,
                GraphicsMode.Mode.class, GraphicsMode.Mode.NATIVE,
                SQLiteMode.Mode.class, SQLiteMode.Mode.NATIVE));
    // Robolectric parses the APK's own manifest, but takes this one value from a text one.
    AndroidManifest manifest =
        new AndroidManifest(null, null, null, List.of(), "", apk) {
          @Override
          public int getTargetSdkVersion() {
            return Integer.getInteger("pinchpoint.targetSdk");
          }
        };
    sandbox.getTestEnvironment().setUpApplicationState("app", settings, manifest);
  }

  /** Ends a rehearsal. */
  public void saveImage() throws IOException {
    image.save();
  }

  /** Clears the framework's static state. Main thread only. */
  public void reset() {
    sandbox.getTestEnvironment().resetState();
  }

  private record Settings(Map<Class<?>, Object> map)
      implements ConfigurationStrategy.Configuration {
    @Override
    public <T> T get(Class<T> key) {
      return key.cast(map.get(key));
    }

    @Override
    public Set<Class<?>> keySet() {
      return map.keySet();
    }
  }
}
