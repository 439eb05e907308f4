package pinchpoint.desktop;

import android.app.ActivityClient;
import android.app.ActivityThread;
import android.app.AppComponentFactory;
import android.app.Application;
import android.app.Instrumentation;
import android.app.LoadedApk;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.ProviderInfo;
import android.graphics.Compatibility;
import android.os.Message;
import android.util.UtilConfig;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowPackageManager;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.services.SystemServer;
import pinchpoint.desktop.shadows.PackageParserShadow;

/** Replaces Robolectric's placeholder Application with the app's, as bindApplication would. */
final class ApplicationStart {
  private final ActivityThread thread = ActivityThread.currentActivityThread();
  private final Application placeholder = RuntimeEnvironment.getApplication();
  private final ClassLoader loader;
  private final PackageInfo manifest;

  ApplicationStart(ClassLoader loader) {
    this.loader = loader;
    // PackageManager would copy the whole package through a Parcel.
    manifest =
        Shadow.<ShadowPackageManager>extract(placeholder.getPackageManager())
            .getInternalMutablePackageInfo(placeholder.getPackageName());
  }

  /** Runs app code: the Application, then its providers, then Application.onCreate. */
  void run() throws ReflectiveOperationException {
    // Robolectric's instrumentation reports every activity to androidx.test.
    Instrumentation instrumentation = new Instrumentation();
    ReflectionHelpers.setField(instrumentation, "mThread", thread);
    ReflectionHelpers.setField(thread, "mInstrumentation", instrumentation);
    ReflectionHelpers.setField(
        thread,
        "mProfiler",
        ReflectionHelpers.callConstructor(Class.forName("android.app.ActivityThread$Profiler")));
    if (SystemServer.current().activityClient() != null) {
      ApiLevel.call(
          ActivityClient.class,
          "setActivityClientController",
          SystemServer.current().activityClient());
    }
    Permissions.grantAll();
    announceTarget(placeholder.getApplicationInfo().targetSdkVersion);

    Application application = createApplication();
    List<ProviderInfo> providers =
        orNone(manifest.providers).stream()
            .filter(each -> each.enabled && each.authority != null)
            .sorted(Comparator.comparingInt(each -> -each.initOrder))
            .map(ProviderInfo::new)
            .toList();
    providers.forEach(each -> each.applicationInfo = application.getApplicationInfo());
    ReflectionHelpers.callInstanceMethod(
        thread,
        "installContentProviders",
        ReflectionHelpers.ClassParameter.from(Context.class, application),
        ReflectionHelpers.ClassParameter.from(List.class, providers));
    instrumentation.callApplicationOnCreate(application);
  }

  /** These parts of Android refuse a newer app what they allow an older one. */
  private static void announceTarget(int targetSdk) {
    Message.updateCheckRecycle(targetSdk);
    if (ApiLevel.isAtLeast(29)) {
      UtilConfig.setThrowExceptionForUpperArrayOutOfBounds(targetSdk >= 29);
    }
    if (ApiLevel.isAtLeast(31)) {
      Compatibility.setTargetSdkVersion(targetSdk);
    }
  }

  private Application createApplication() throws ReflectiveOperationException {
    Context base = placeholder.getBaseContext();
    LoadedApk apk = ReflectionHelpers.getField(base, "mPackageInfo");
    ApplicationInfo info = apk.getApplicationInfo();
    ApplicationInfo declared = PackageParserShadow.declared();
    info.className = Objects.requireNonNullElse(declared.className, Application.class.getName());
    ReflectionHelpers.setField(base, "mClassLoader", loader);
    AppComponentFactory factory = null;
    if (ApiLevel.isAtLeast(28)) {
      factory = factoryNamed(declared.appComponentFactory);
      ReflectionHelpers.setField(apk, "mAppComponentFactory", factory);
    }

    Application application =
        factory == null
            ? (Application) create(info.className)
            : factory.instantiateApplication(loader, info.className);
    ReflectionHelpers.setField(base, "mOuterContext", application);
    ReflectionHelpers.setField(apk, "mApplication", application);
    ReflectionHelpers.callInstanceMethod(
        Application.class,
        application,
        "attach",
        ReflectionHelpers.ClassParameter.from(Context.class, base));
    ReflectionHelpers.setField(thread, "mInitialApplication", application);
    ReflectionHelpers.setStaticField(RuntimeEnvironment.class, "application", application);
    RuntimeEnvironment.setApplicationSupplier(() -> application);
    return application;
  }

  private AppComponentFactory factoryNamed(String name) throws ReflectiveOperationException {
    try {
      return name == null ? new AppComponentFactory() : (AppComponentFactory) create(name);
    } catch (ClassNotFoundException namedButNotShipped) {
      // Android, too, carries on with the default factory.
      return new AppComponentFactory();
    }
  }

  private Object create(String className) throws ReflectiveOperationException {
    return loader.loadClass(className).getConstructor().newInstance();
  }

  private static <T> List<T> orNone(T[] items) {
    return items == null ? List.of() : Arrays.asList(items);
  }
}
