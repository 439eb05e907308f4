package pinchpoint.desktop.services;

import android.accounts.IAccountManager;
import android.app.INotificationManager;
import android.app.IUriGrantsManager;
import android.app.job.IJobScheduler;
import android.app.usage.IStorageStatsManager;
import android.content.ContentResolver;
import android.content.Context;
import android.content.IContentService;
import android.content.pm.ILauncherApps;
import android.content.pm.IShortcutService;
import android.content.pm.verify.domain.DomainVerificationUserState;
import android.content.pm.verify.domain.IDomainVerificationManager;
import android.media.MediaFrameworkInitializer;
import android.media.MediaFrameworkPlatformInitializer;
import android.media.MediaServiceManager;
import android.media.session.ISessionManager;
import android.os.IInterface;
import android.os.Process;
import android.os.storage.IStorageManager;
import android.webkit.IWebViewUpdateService;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.robolectric.shadows.ShadowServiceManager;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.messaging.Jobs;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.Binders;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.providers.ContentCalls;
import pinchpoint.desktop.providers.UriGrants;
import pinchpoint.desktop.web.WebEngine;

/** The system services that apps look up by name, and that know nothing of activities. */
public final class PhoneServices {
  /**
   * Every phone has these, from the API level given. Here they have nothing to report, and each
   * null is marked.
   */
  private static final String IDLE =
      """
      31 app_search android.app.appsearch.aidl.IAppSearchManager
      30 blob_store android.app.blob.IBlobStoreManager
      26 consumer_ir android.hardware.IConsumerIrService
      34 device_lock android.devicelock.IDeviceLockService
      31 game android.app.IGameManagerService
      26 hardware_properties android.os.IHardwarePropertiesManager
      34 healthconnect android.health.connect.aidl.IHealthConnectService
      26 isms com.android.internal.telephony.ISms
      31 media_communication android.media.IMediaCommunicationService
      26 media_projection android.media.projection.IMediaProjectionManager
      26 midi android.media.midi.IMidiManager
      26 netstats android.net.INetworkStatsService
      26 overlay android.content.om.IOverlayManager
      30 people android.app.people.IPeopleManager
      26 print android.print.IPrintManager
      35 security_state android.os.ISecurityStateManager
      26 telecom com.android.internal.telecom.ITelecomService
      """;

  private static final Map<String, Object> RUNNING = new ConcurrentHashMap<>();

  private PhoneServices() {}

  public static void restart() {
    if (RUNNING.isEmpty()) {
      IDLE.lines()
          .map(line -> line.split(" "))
          .filter(each -> ApiLevel.isAtLeast(Integer.parseInt(each[0])))
          .forEach(
              each ->
                  register(
                      each[1],
                      ReflectionHelpers.loadClass(PhoneServices.class.getClassLoader(), each[2])
                          .asSubclass(IInterface.class),
                      new Calls()));
    }
    register(
        ContentResolver.CONTENT_SERVICE_NAME, IContentService.class, new ContentCalls().calls());
    register(Context.ACCOUNT_SERVICE, IAccountManager.class, new Accounts().calls());
    register(Context.NOTIFICATION_SERVICE, INotificationManager.class, new Notifications().calls());
    register(Context.JOB_SCHEDULER_SERVICE, IJobScheduler.class, new Jobs().calls());
    register(Context.SHORTCUT_SERVICE, IShortcutService.class, new Shortcuts().calls());
    register(Context.LAUNCHER_APPS_SERVICE, ILauncherApps.class, LauncherCalls.calls());
    register(Context.MEDIA_SESSION_SERVICE, ISessionManager.class, MediaSessions.calls());
    register(Context.STORAGE_STATS_SERVICE, IStorageStatsManager.class, SpaceCalls.calls());
    register("mount", IStorageManager.class, SpaceCalls.calls());
    register("webviewupdate", IWebViewUpdateService.class, WebEngine.updateCalls());
    if (ApiLevel.isAtLeast(29)) {
      register(Context.URI_GRANTS_SERVICE, IUriGrantsManager.class, new UriGrants().calls());
    }
    if (ApiLevel.isAtLeast(31)) {
      if (MediaFrameworkPlatformInitializer.getMediaServiceManager() == null) {
        MediaFrameworkPlatformInitializer.setMediaServiceManager(new MediaServiceManager());
        MediaFrameworkInitializer.setMediaServiceManager(new MediaServiceManager());
      }
      register(
          Context.DOMAIN_VERIFICATION_SERVICE,
          IDomainVerificationManager.class,
          new Calls()
              .answer("getDomainVerificationUserState", call -> linksOf(call.first(String.class))));
    }
  }

  /** Android keeps many a binder in a static field, so each outlives the service behind it. */
  private static <T extends IInterface> void register(String name, Class<T> service, Calls calls) {
    if (RUNNING.put(name, calls.serve(service)) == null) {
      ShadowServiceManager.addBinderService(
          name, service, Binders.local(service, call -> call.on(RUNNING.get(name))));
    }
  }

  /** With no network, no link of the app's has been verified. */
  private static Object linksOf(String packageName) {
    return new DomainVerificationUserState(
        new UUID(0, 0), packageName, Process.myUserHandle(), true, new HashMap<>());
  }
}
