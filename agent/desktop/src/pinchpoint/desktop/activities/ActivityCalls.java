package pinchpoint.desktop.activities;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.Instrumentation.ActivityResult;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.os.Bundle;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.core.StartedIntents;
import pinchpoint.desktop.activities.ActivityRecord.ResultTarget;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.messaging.PendingIntents;
import pinchpoint.desktop.phone.OtherApps;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.TargetSdk;

/** Answers what an app asks of the system about its activities. */
public final class ActivityCalls {
  private final ActivityStack stack;
  private final Supplier<Object> activityClient;

  public ActivityCalls(ActivityStack stack, Supplier<Object> activityClient) {
    this.stack = stack;
    this.activityClient = activityClient;
    StartedIntents.forgetAll();
  }

  /** The activity of ours that handles the intent, or null. */
  public static ActivityInfo resolve(Intent intent) {
    Context app = RuntimeEnvironment.getApplication();
    boolean isImplicit = intent.getComponent() == null && intent.getPackage() == null;
    boolean onlyExported = isImplicit && TargetSdk.hasRulesOf(34);
    // Robolectric matches only the type that is written in the intent.
    Intent typed =
        intent
            .cloneFilter()
            .setDataAndType(intent.getData(), intent.resolveTypeIfNeeded(app.getContentResolver()));
    typed.setSelector(intent.getSelector());
    int flags = PackageManager.MATCH_DEFAULT_ONLY | PackageManager.GET_META_DATA;
    for (ResolveInfo match : app.getPackageManager().queryIntentActivities(typed, flags)) {
      if (match.activityInfo.packageName.equals(app.getPackageName())
          && (match.activityInfo.exported || !onlyExported)) {
        ActivityInfo info = new ActivityInfo(match.activityInfo);
        info.applicationInfo = app.getApplicationInfo();
        return info;
      }
    }
    return null;
  }

  public Calls calls() {
    return new Calls()
        .answer(
            "startActivity",
            call -> start(call.first(Intent.class), call.indexOf(IBinder.class), call))
        .answer("startActivityIntentSender", this::startPending)
        .answer("startActivities", call -> startAll(call.first(Intent[].class)))
        .answer("getActivityClientController", call -> activityClient.get())
        .answer(
            "finishActivity",
            change((record, call) -> record.finish(call.firstInt(), call.first(Intent.class))))
        .answer("finishActivityAffinity", change((record, call) -> finishDownFrom(record)))
        .answer(
            "finishSubActivity", change((record, call) -> finishStartedBy(record, call.firstInt())))
        .answer("moveActivityTaskToBack", change((record, call) -> stack.moveToBack()))
        .answer(
            "navigateUpTo", change((record, call) -> navigateUp(record, call.first(Intent.class))))
        .answer(
            "setRequestedOrientation",
            change((record, call) -> record.requestedOrientation = call.firstInt()))
        .answer("getRequestedOrientation", about((record, call) -> record.requestedOrientation))
        .answer("onBackPressed", about((record, call) -> requestFinish(record)))
        .answer("onBackPressedOnTaskRoot", about((record, call) -> requestFinish(record)))
        .answer("getTaskForActivity", about(this::taskOf))
        .answer("isTopOfTask", about((record, call) -> stack.top() == record))
        .answer("willActivityBeVisible", about((record, call) -> stack.top() == record))
        .answer("getCallingActivity", about((record, call) -> callingActivity(record)))
        .answer("getCallingPackage", about((record, call) -> callingPackage(record)))
        .answer("enterPictureInPictureMode", about(ActivityCalls::checkPictureInPicture))
        .answer("setPictureInPictureParams", about(ActivityCalls::checkPictureInPicture))
        .answer("activityStopped", about(ActivityCalls::keepState))
        .parcelled();
  }

  /** For a call that begins with an activity's token. One that is not in the stack gets nothing. */
  private BinderCall.Answer about(BiFunction<ActivityRecord, BinderCall, Object> answer) {
    return call -> {
      boolean hasToken = call.startsWith(IBinder.class);
      ActivityRecord record = hasToken ? stack.find(call.first(IBinder.class)) : null;
      return record == null ? null : answer.apply(record, call);
    };
  }

  private BinderCall.Answer change(BiConsumer<ActivityRecord, BinderCall> edit) {
    return about(
        (record, call) -> {
          edit.accept(record, call);
          stack.changed();
          return true;
        });
  }

  private static Object keepState(ActivityRecord record, BinderCall call) {
    record.savedState = call.first(Bundle.class);
    return null;
  }

  private int taskOf(ActivityRecord record, BinderCall call) {
    boolean onlyIfRoot = (Boolean) call.after(IBinder.class);
    return !onlyIfRoot || stack.living().indexOf(record) <= 0 ? Task.ID : -1;
  }

  /** No activity does become a small picture, as when the user has switched that off. */
  private static boolean checkPictureInPicture(ActivityRecord record, BinderCall call) {
    if (!record.info.supportsPictureInPicture()) {
      throw new IllegalStateException(
          call.name() + ": Current activity does not support picture-in-picture.");
    }
    return false;
  }

  private static ComponentName callingActivity(ActivityRecord record) {
    ResultTarget caller = record.resultTarget;
    return caller == null ? null : caller.activity().intent.getComponent();
  }

  private static String callingPackage(ActivityRecord record) {
    return record.resultTarget == null ? null : record.info.packageName;
  }

  private int startPending(BinderCall call) {
    Intent pending = PendingIntents.activityOf(call);
    return pending == null
        ? PendingIntents.send(call)
        : start(pending, call.indexOf(String.class) + 1, call);
  }

  private int startAll(Intent[] intents) {
    for (Intent intent : intents) {
      int result = start(intent, null, null);
      if (result != ActivityManager.START_SUCCESS) {
        return result;
      }
    }
    return ActivityManager.START_SUCCESS;
  }

  /**
   * From {@code callerAt} on, the call's arguments are the caller, who in it asks, and its code.
   */
  private int start(Intent intent, int callerAt, BinderCall call) {
    ActivityRecord caller = stack.find((IBinder) call.arguments()[callerAt]);
    String who = (String) call.arguments()[callerAt + 1];
    boolean wantsResult = caller != null && call.firstInt() >= 0;
    return start(
        intent, caller, wantsResult ? new ResultTarget(caller, who, call.firstInt()) : null);
  }

  private int start(Intent original, ActivityRecord caller, ResultTarget requested) {
    Intent intent = new Intent(original);
    ResultTarget resultTarget = requested;
    if (caller != null && (intent.getFlags() & Intent.FLAG_ACTIVITY_FORWARD_RESULT) != 0) {
      resultTarget = caller.resultTarget;
      caller.resultTarget = null;
    }
    ActivityInfo info = resolve(intent);
    if (info != null) {
      intent.setComponent(new ComponentName(info.packageName, info.name));
      StartedIntents.note(intent);
      stack.start(intent, info, resultTarget);
      return ActivityManager.START_SUCCESS;
    }
    StartedIntents.note(intent);
    if (!OtherApps.take(intent)) {
      return intent.getComponent() == null
          ? ActivityManager.START_INTENT_NOT_RESOLVED
          : ActivityManager.START_CLASS_NOT_FOUND;
    }
    OtherApps.checkPermission(intent);
    if (String.valueOf(intent.getScheme()).matches("https?")) {
      Marks.refused(Rule.WEB_CONTENT.at("a browser"));
    }
    if (resultTarget != null) {
      ActivityResult result = OtherApps.answer(intent);
      resultTarget.deliver(result.getResultCode(), result.getResultData());
      stack.changed();
    }
    if (!OtherApps.isDialog(intent)) {
      stack.visitOtherApp();
    }
    return ActivityManager.START_SUCCESS;
  }

  private void finishDownFrom(ActivityRecord record) {
    List<ActivityRecord> living = stack.living();
    living.subList(0, living.indexOf(record) + 1).stream()
        .filter(each -> Objects.equals(each.info.taskAffinity, record.info.taskAffinity))
        .forEach(ActivityRecord::finish);
  }

  private void finishStartedBy(ActivityRecord caller, int requestCode) {
    for (ActivityRecord each : stack.living()) {
      ResultTarget target = each.resultTarget;
      if (target != null && target.activity() == caller && target.requestCode() == requestCode) {
        each.finish();
      }
    }
  }

  private void navigateUp(ActivityRecord record, Intent parent) {
    ActivityInfo info = resolve(parent);
    record.finish();
    if (info != null && stack.topmost(info.name) != null) {
      start(new Intent(parent).addFlags(Intent.FLAG_ACTIVITY_CLEAR_TOP), null, null);
    }
  }

  /** Back on the task's root activity asks the system, which has it finish. */
  private static Object requestFinish(ActivityRecord record) {
    Activity activity = record.instance();
    new Handler(Looper.getMainLooper()).post(activity::finishAfterTransition);
    return null;
  }
}
