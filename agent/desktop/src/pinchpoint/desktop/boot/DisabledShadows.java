package pinchpoint.desktop.boot;

import java.lang.reflect.Method;
import java.util.Set;
import org.robolectric.android.AndroidSdkShadowMatcher;

/**
 * Switches off the shadows that exist to record calls for unit tests. Where they are off, Android's
 * own code runs and talks to our system services, as it would to system_server.
 */
final class DisabledShadows extends AndroidSdkShadowMatcher {
  private static final String PACKAGE = "org.robolectric.shadows.Shadow";

  /** Shadows, or single methods of them, without the prefix above. */
  private static final Set<String> OFF =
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
          "Service.stopSelf",
          "Service.stopSelfResult",
          // So do broadcasts, pending intents, alarms and searches.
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
          "SearchManager",
          // Folders on shared storage follow from its volume.
          "ContextImpl.getExternalFilesDir",
          "ContextImpl.getExternalFilesDirs",
          "Environment$ShadowUserEnvironment",
          // A phone's thresholds, not the larger ones that tests are given.
          "ViewConfiguration",
          // A helper for tests, which Robolectric mistakes for a shadow of Android's method.
          "Choreographer.getFrameDelay",
          // These replace behaviour that works, or keep every instance alive.
          "AbsListView",
          "AbsSpinner",
          "AlertDialog",
          "AlertController",
          "ApplicationPackageManager.getApplicationIcon",
          "CountDownTimer",
          "Dialog",
          "Drawable.invalidateSelf",
          "Filter",
          "GestureDetector",
          "ListView",
          "MediaStore$ShadowImages$ShadowMedia.getBitmap",
          "NumberPicker",
          "PopupMenu",
          "ScaleGestureDetector",
          "ScrollView",
          "TabHost",
          "TabHost$ShadowTabSpec",
          "Toast",
          "ValueAnimator.setRepeatCount",
          "ViewAnimator",
          "View.clearAnimation",
          "View.setAnimation",
          "View.draw",
          "View.invalidate",
          "View.onLayout",
          "View.onTouchEvent",
          "View.post",
          "View.postDelayed",
          "View.postInvalidateDelayed",
          "View.removeCallbacks",
          "View.requestLayout",
          "View.scrollTo",
          "View.scrollBy",
          "View.getScrollX",
          "View.getScrollY",
          "View.setScrollX",
          "View.setScrollY",
          "View.setLayerType",
          "View.getLayerType",
          "ViewGroup.addView",
          "ViewGroup.onInterceptTouchEvent",
          "WindowManagerImpl.addView",
          "WindowManagerImpl.removeView",
          "WindowManagerImpl.removeViewImmediate");

  DisabledShadows(int apiLevel) {
    super(apiLevel);
  }

  @Override
  public boolean matches(Method method) {
    return !isOff(method.getDeclaringClass().getName(), method.getName()) && super.matches(method);
  }

  static boolean isOff(String shadowClass, String method) {
    String shadow = shadowClass.startsWith(PACKAGE) ? shadowClass.substring(PACKAGE.length()) : "";
    return OFF.contains(shadow) || OFF.contains(shadow + "." + method);
  }
}
