package pinchpoint.core;

import android.os.Looper;
import android.os.SystemClock;
import android.util.Log;
import android.view.View;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * Answers the host's requests inside the app. A request is a JSON object with one key, the RPC's
 * name, whose value is its request message. The reply is its response message, or {@code {"error":
 * ...}} if the agent itself failed.
 */
public final class Agent {
  private static final Queue<HookTarget> UNHOOKED = new ConcurrentLinkedQueue<>();

  private static volatile Platform platform;
  private static HitBuffer hits;
  private static HookPlan plan;

  private Agent() {}

  /** Goes up when the messages change. The host refuses an agent with another version. */
  public static int version() {
    return 1;
  }

  /** Starts over for a new app process. */
  public static synchronized void start(Platform host, boolean recordHits) {
    platform = host;
    hits = new HitBuffer();
    plan = new HookPlan();
    AppClass.forgetAll();
    Player.forgetFingers();
    Traces.startProcess();
    Hooks.recordInto(recordHits ? hits : null);
  }

  static boolean isStarted() {
    return platform != null;
  }

  /** The loader of the classes in the APK. */
  public static ClassLoader appLoader() {
    return Looper.getMainLooper().getThread().getContextClassLoader();
  }

  /** Finds the methods to hook before this request is handled, and returns how many there are. */
  public static synchronized int planHooks(String request) throws JSONException {
    Timeline timeline = timelineOf(new JSONObject(request));
    try {
      platform.onMain(() -> UNHOOKED.addAll(plan.extend(timeline.area, hits.fedListeners())));
    } catch (AppFailure reportedByHandle) {
      UNHOOKED.clear();
    }
    return UNHOOKED.size();
  }

  /** One at a time, because Frida cannot load an array class through a HotSpot class loader. */
  public static HookTarget nextHook() {
    return UNHOOKED.remove();
  }

  public static synchronized String handle(String request) {
    try {
      return replyTo(new JSONObject(request)).toString();
    } catch (JSONException | IOException | RuntimeException fault) {
      return errorReply(fault);
    }
  }

  static String errorReply(Throwable fault) {
    return "{\"error\":" + JSONObject.quote(Log.getStackTraceString(fault)) + "}";
  }

  private static JSONObject replyTo(JSONObject request) throws JSONException, IOException {
    String name = request.keys().next();
    JSONObject body = request.getJSONObject(name);
    if (name.equals("join")) {
      join(body.getBoolean("record_hits"));
      return new JSONObject();
    }
    if (name.equals("enter") && body.optString("kind").equals("details")) {
      return new JSONObject().put("outcome", details());
    }
    JSONObject answer = PhoneRequests.answer(name, body, platform);
    return answer != null ? answer : new JSONObject().put("outcome", outcomeOf(request));
  }

  /** On a phone, the agent leaves the app alone until a host joins it. */
  private static void join(boolean recordHits) {
    if (!isStarted()) {
      PhonePlatform phone = new PhonePlatform(SystemClock::sleep);
      phone.watchForCrashes();
      platform = phone;
    }
    start(platform, recordHits);
  }

  /** No time passes, and what the app has done meanwhile is left for the next outcome. */
  private static JSONObject details() throws JSONException {
    JSONObject outcome = new JSONObject();
    try {
      return outcome
          .put("screen", platform.onMain(ScreenCapture::captureDetails))
          .put("started", platform.onMain(StartedIntents::list));
    } catch (AppFailure reportedByNextStep) {
      return outcome;
    }
  }

  private static JSONObject outcomeOf(JSONObject request) throws JSONException {
    JSONObject outcome = new JSONObject();
    try {
      String name = request.keys().next();
      JSONObject body = request.getJSONObject(name);
      boolean hurried = body.optBoolean("hurried");
      Glimpses glimpses = new Glimpses(body, platform);
      View touched = null;
      if (name.equals("enter_text")) {
        platform.onMain(
            Executors.callable(
                () -> Keyboard.type(body.optString("text"), body.optBoolean("submit"))));
      } else if (name.equals("enter")) {
        platform.onMain(
            Executors.callable(
                () -> Entrances.enter(body.optString("kind"), body.optString("name"))));
      } else if (!name.equals("observe")) {
        touched = hurried ? platform.onMain(Windows::focusable) : null;
        Player.play(timelineOf(request), platform, glimpses);
      }
      int pauseMs =
          (body.has("timeline") ? body.getJSONObject("timeline") : body).optInt("pause_ms");
      if (hurried && pauseMs > 0) {
        platform.runUntil(SystemClock.uptimeMillis() + pauseMs);
      } else if (hurried) {
        Settling.untilAnotherWindow(touched, platform);
      } else {
        Settling.forAtLeast(body.optInt("wait_ms"), platform);
      }
      outcome.put("screen", platform.onMain(ScreenCapture::capture));
      glimpses.endIn(outcome);
      platform.describe(outcome, null);
    } catch (AppFailure failure) {
      outcome.put("failure", failure.toJson());
      platform.describe(outcome, failure);
    }
    hits.drainInto(outcome);
    Traces.drainInto(outcome);
    return outcome;
  }

  static Timeline timelineOf(JSONObject request) throws JSONException {
    return new Timeline(request.getJSONObject(request.keys().next()).getJSONObject("timeline"));
  }
}
