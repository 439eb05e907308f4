package pinchpoint.desktop;

import android.animation.AnimationHandler;
import android.animation.PropertyValuesHolder;
import android.app.Fragment;
import android.app.LoadedApk;
import android.app.servertransaction.ClientTransactionListenerController;
import android.content.Context;
import android.graphics.drawable.DrawableInflater;
import android.os.Parcel;
import android.transition.Transition;
import android.transition.TransitionInflater;
import android.transition.TransitionManager;
import android.view.LayoutInflater;
import android.view.ThreadedRenderer;
import android.view.ViewRootImpl;
import android.view.animation.AnimationUtils;
import com.android.internal.util.ArrayUtils;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.nativeruntime.DefaultNativeRuntimeLoader;
import org.robolectric.shadows.ShadowProcess;
import org.robolectric.util.PerfStatsCollector;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.boot.Framework;
import pinchpoint.desktop.display.DragAndDrop;
import pinchpoint.desktop.display.WindowSession;
import pinchpoint.desktop.phone.Hardware;
import pinchpoint.desktop.phone.Identity;
import pinchpoint.desktop.phone.Managers;
import pinchpoint.desktop.phone.Networks;
import pinchpoint.desktop.phone.Storage;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.AppClassLoader;
import pinchpoint.desktop.platform.Lasting;
import pinchpoint.desktop.process.AppClock;
import pinchpoint.desktop.process.AppLog;
import pinchpoint.desktop.process.AppThreads;
import pinchpoint.desktop.process.MainLocals;
import pinchpoint.desktop.process.VirtualClock;
import pinchpoint.desktop.providers.Providers;
import pinchpoint.desktop.services.PhoneServices;
import pinchpoint.desktop.services.SystemServer;
import pinchpoint.desktop.surfaces.Pixels;
import pinchpoint.desktop.web.WebEngine;

/** Takes the framework to and from the state in which the app is about to start. */
@SuppressWarnings("deprecation") // Apps still use android.app.Fragment.
final class Installation {
  private static final int PROCESS_ID = 20_000;
  private static final int USER_ID = 10_150;

  private Installation() {}

  /** With no checkpoint the app has no data. Main thread only. */
  static void install(Framework framework, Settings settings, Checkpoint from) throws IOException {
    Lasting.load(from == null ? null : from.memory());
    PerfStatsCollector.getInstance().setEnabled(false);
    // Android's services note the process id as they are set up.
    ShadowProcess.setPid(PROCESS_ID);
    AppClock.start(settings.hasNetwork);
    // Robolectric would draw the user id at random.
    ShadowProcess.setUid(USER_ID);
    Providers.restart();
    Managers.reset();
    framework.setUp(settings.apk, settings.qualifiers);
    RuntimeEnvironment.setFontScale(settings.fontScale);
    if (!Pixels.ACCELERATED) {
      ReflectionHelpers.setStaticField(ThreadedRenderer.class, "sRendererDisabled", true);
    }
    // Below API level 35 this would wait for the first use, which may be on a thread of the app's.
    DefaultNativeRuntimeLoader.injectAndLoad();
    VirtualClock.advanceTo(AppClock.UPTIME_MS);
    WindowSession.install();
    PhoneServices.restart();
    SystemServer.restart();
    DragAndDrop.restart();
    Context app = RuntimeEnvironment.getApplication();
    Identity.install(app);
    Hardware.install(app);
    Networks.install(app, settings.hasNetwork);
    Storage.mount(app, settings.data, from == null ? null : from.files());
    WebEngine.install();
    AppLog.clear();
    JdkHooks.beginProcess(settings.hasNetwork);
    AppThreads.GROUP.beginProcess();
    MainLocals.beginProcess();
  }

  /** Main thread only. */
  static void remove(Framework framework) throws ClassNotFoundException {
    Thread.currentThread().setContextClassLoader(Installation.class.getClassLoader());
    Optional.ofNullable(AppClassLoader.current()).ifPresent(JdkHooks::endProcess);
    AppClassLoader.forget();
    framework.reset();
    Storage.unmount();
    RuntimeEnvironment.getTempDirectory().destroy();
    VirtualClock.reset();
    Marks.reset();
    TimeZone.setDefault(null);

    MainLocals.endProcess();
    // The boot may have used these, which hold the ended process's animations and their clock.
    AnimationHandler.sAnimatorHandler.remove();
    forget(AnimationUtils.class, "sAnimationState");
    forget(Transition.class, "sRunningAnimators");
    forget(TransitionManager.class, "sRunningTransitions");
    forget(ViewRootImpl.class, "sRunQueues");
    ReflectionHelpers.<List<?>>getStaticField(TransitionManager.class, "sPendingTransitions")
        .clear();
    if (ApiLevel.isAtLeast(35)) {
      // It holds the display manager that the ended process's windows listen to.
      ReflectionHelpers.setStaticField(
          ClientTransactionListenerController.class, "sController", null);
    }

    // Android caches app classes by name, since a process only ever has one set of them.
    clear(Fragment.class, "sClassMap");
    clear(LayoutInflater.class, "sConstructorMap");
    clear(DrawableInflater.class, "CONSTRUCTOR_MAP");
    clear(TransitionInflater.class, "sConstructors");
    clear(Class.forName("android.preference.GenericInflater"), "sConstructorMap");
    clear(Parcel.class, "mCreators");
    // Empty arrays, such as those of an app's text spans.
    Arrays.fill(ReflectionHelpers.<Object[]>getStaticField(ArrayUtils.class, "sCache"), null);
    clear(PropertyValuesHolder.class, "sGetterPropertyMap");
    clear(PropertyValuesHolder.class, "sSetterPropertyMap");
    for (String holder :
        List.of(
            "FloatPropertyValuesHolder",
            "IntPropertyValuesHolder",
            "MultiFloatValuesHolder",
            "MultiIntValuesHolder")) {
      String name = PropertyValuesHolder.class.getName() + "$" + holder;
      clear(Class.forName(name), "sJNISetterPropertyMap");
    }
    if (ApiLevel.isAtLeast(33)) {
      clear(LoadedApk.class, "sApplications");
    }
    if (ApiLevel.isAtLeast(34)) {
      clear(Parcel.class, "sPairedCreators");
    }
  }

  private static void forget(Class<?> owner, String threadLocal) {
    ReflectionHelpers.<ThreadLocal<?>>getStaticField(owner, threadLocal).remove();
  }

  private static void clear(Class<?> owner, String cache) {
    ReflectionHelpers.<Map<?, ?>>getStaticField(owner, cache).clear();
  }
}
