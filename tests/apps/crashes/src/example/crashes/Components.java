package example.crashes;

import android.app.AlarmManager;
import android.app.PendingIntent;
import android.app.PictureInPictureParams;
import android.content.BroadcastReceiver;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.PackageManager;
import android.net.Uri;
import android.os.Bundle;

/** Activities, fragments, receivers and pending intents. */
@SuppressWarnings("deprecation")
final class Components extends Subject {
  private final BroadcastReceiver receiver =
      new BroadcastReceiver() {
        @Override
        public void onReceive(Context context, Intent intent) {}
      };

  Components(Main app) {
    super(app);
    crash(
        "Unknown action",
        "ActivityNotFoundException",
        "Instrumentation.java checkStartActivityResult",
        () -> app.startActivity(new Intent("org.absent.action.SCAN")));
    crash(
        "Unknown scheme",
        "ActivityNotFoundException",
        "Instrumentation.java checkStartActivityResult",
        () -> app.startActivity(new Intent(Intent.ACTION_VIEW, Uri.parse("absent://item/1"))));
    crash(
        "No scheme",
        "ActivityNotFoundException",
        "Instrumentation.java checkStartActivityResult",
        () -> app.startActivity(new Intent(Intent.ACTION_VIEW, Uri.parse("www.example.org"))));
    crash(
        "Absent app",
        "ActivityNotFoundException",
        "Instrumentation.java checkStartActivityResult",
        () ->
            app.startActivity(
                new Intent(Intent.ACTION_SEND).setType("text/plain").setPackage("org.absent")));
    crash(
        "Undeclared",
        "ActivityNotFoundException",
        "Instrumentation.java checkStartActivityResult",
        () -> app.startActivity(new Intent().setClassName(app, "example.crashes.Gone")));
    crash(
        "Not exported",
        "ActivityNotFoundException",
        "ResolveIntentHelper.java filterNonExportedComponents",
        () -> app.startActivity(new Intent("example.crashes.SECOND")));
    crash(
        "No new task",
        "AndroidRuntimeException: FLAG_ACTIVITY_NEW_TASK",
        "ContextImpl.java startActivity",
        () -> app.getApplicationContext().startActivity(new Intent(app, Second.class)));
    crash(
        "File URI",
        "FileUriExposedException",
        "StrictMode.java onFileUriExposed",
        () ->
            app.startActivity(
                new Intent(Intent.ACTION_VIEW)
                    .setDataAndType(Uri.parse("file:///sdcard/a.jpg"), "image/jpeg")));
    crash(
        "Shared file",
        "FileUriExposedException",
        "StrictMode.java onFileUriExposed",
        () ->
            app.startActivity(
                Intent.createChooser(
                    new Intent(Intent.ACTION_SEND)
                        .setType("image/jpeg")
                        .putExtra(Intent.EXTRA_STREAM, Uri.parse("file:///sdcard/a.jpg")),
                    null)));
    crash(
        "Small picture",
        "IllegalStateException: picture-in-picture",
        "ActivityClientController.java ensureValidPictureInPictureActivityParams",
        () -> app.enterPictureInPictureMode(new PictureInPictureParams.Builder().build()));
    crash(
        "Absent component",
        "IllegalArgumentException: does not exist",
        "PackageManagerService.java setEnabledSettings",
        () ->
            app.getPackageManager()
                .setComponentEnabledSetting(
                    new ComponentName(app, "example.crashes.Gone"),
                    PackageManager.COMPONENT_ENABLED_STATE_ENABLED,
                    PackageManager.DONT_KILL_APP));
    crash(
        "No container",
        "IllegalArgumentException: No view found",
        "FragmentManager.java moveToState",
        () ->
            app.getFragmentManager()
                .beginTransaction()
                .add(0x7f7f0001, new android.app.Fragment())
                .commit());
    crash(
        "State loss",
        "IllegalStateException: onSaveInstanceState",
        "FragmentManager.java checkStateLoss",
        () ->
            Second.open(
                app,
                second -> {
                  second.onSaveInstanceState(new Bundle());
                  second
                      .getFragmentManager()
                      .beginTransaction()
                      .add(new android.app.Fragment(), "late")
                      .commit();
                }));
    crash(
        "Detached",
        "IllegalStateException: not attached",
        "Fragment.java getResources",
        () -> new android.app.Fragment().getResources());
    crash(
        "No export flag",
        "SecurityException: RECEIVER_EXPORTED",
        "ActivityManagerService.java registerReceiverWithFeature",
        () -> app.registerReceiver(receiver, new IntentFilter("example.crashes.PING")));
    crash(
        "Both export flags",
        "IllegalArgumentException: both",
        "ActivityManagerService.java registerReceiverWithFeature",
        () ->
            app.registerReceiver(
                receiver,
                new IntentFilter("example.crashes.PING"),
                Context.RECEIVER_EXPORTED | Context.RECEIVER_NOT_EXPORTED));
    crash(
        "Not registered",
        "IllegalArgumentException: not registered",
        "LoadedApk.java forgetReceiverDispatcher",
        () -> app.unregisterReceiver(receiver));
    crash(
        "Protected",
        "SecurityException: not allowed to send",
        "ActivityManagerService.java broadcastIntentLocked",
        () -> app.sendBroadcast(new Intent(Intent.ACTION_MEDIA_MOUNTED)));
    crash(
        "Sticky",
        "SecurityException: BROADCAST_STICKY",
        "ActivityManagerService.java broadcastIntentLocked",
        () -> app.sendStickyBroadcast(new Intent("example.crashes.PING")));
    crash(
        "No mutability",
        "IllegalArgumentException: FLAG_IMMUTABLE",
        "PendingIntent.java checkPendingIntent",
        () -> PendingIntent.getActivity(app, 0, new Intent(app, Second.class), 0));
    crash(
        "Mutable implicit",
        "IllegalArgumentException: FLAG_MUTABLE",
        "ActivityManagerService.java getIntentSenderWithFeatureAsApp",
        () ->
            PendingIntent.getBroadcast(
                app, 0, new Intent("example.crashes.PING"), PendingIntent.FLAG_MUTABLE));
    crash(
        "Exact alarm",
        "SecurityException: SCHEDULE_EXACT_ALARM",
        "AlarmManagerService.java set",
        () ->
            service(AlarmManager.class)
                .setExact(AlarmManager.ELAPSED_REALTIME, 1L << 40, pending(0)));
    crash(
        "Many alarms",
        "IllegalStateException: Maximum limit",
        "AlarmManagerService.java setImpl",
        () -> {
          for (int i = 0; i <= 500; i++) {
            service(AlarmManager.class).set(AlarmManager.ELAPSED_REALTIME, 1L << 40, pending(i));
          }
        });
  }

  private PendingIntent pending(int code) {
    return PendingIntent.getActivity(
        app, code, new Intent(app, Second.class), PendingIntent.FLAG_IMMUTABLE);
  }
}
