package pinchpoint.desktop.shadows;

import java.util.List;
import java.util.Set;

/** Activities, services, receivers and what they ask of the system. */
final class ForComponents {
  static final Shadows.Choice CHOICE =
      new Shadows.Choice(
          List.of(
              ActivityManagerShadow.class,
              ActivityTaskManagerShadow.class,
              ActivityThreadShadow.class,
              CompatibilityShadow.class,
              LoadedApkShadow.class,
              MediaPlayerShadow.class,
              ParcelShadow.class),
          Set.of(
              // Lifecycle, results and Back go through ActivityThread to ActivityStack.
              "Activity",
              "ActivityGroup",
              "AppTask",
              "ActivityThread.requestRelaunchActivity",
              "TabActivity",
              "Instrumentation.execStartActivity",
              "Instrumentation.execStartActivities",
              "ContextImpl.getClassLoader",
              "ContextImpl.startService",
              "ContextImpl.startForegroundService",
              "ContextImpl.stopService",
              "ContextImpl.bindService",
              "ContextImpl.unbindService",
              "ContextImpl.validateServiceIntent",
              "Service",
              // So do broadcasts, pending intents and alarms.
              "AlarmManager",
              "BroadcastPendingResult",
              "BroadcastReceiver",
              "ContextImpl.registerReceiver",
              "ContextImpl.registerReceiverAsUser",
              "ContextImpl.sendBroadcast",
              "ContextImpl.sendBroadcastAsUser",
              "ContextImpl.sendOrderedBroadcast",
              "ContextImpl.sendOrderedBroadcastAsUser",
              "ContextImpl.sendStickyBroadcast",
              "ContextImpl.startIntentSender",
              "ContextImpl.unregisterReceiver",
              "PendingIntent",
              // It would answer the copy that was parcelled, and not the original.
              "ResultReceiver"));

  private ForComponents() {}
}
