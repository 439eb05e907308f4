package pinchpoint.desktop;

import android.app.ActivityThread;
import android.view.KeyEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import pinchpoint.core.Agent;
import pinchpoint.core.TouchProfile;
import pinchpoint.desktop.boot.Framework;
import pinchpoint.desktop.input.Inputs;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.process.AppLog;
import pinchpoint.desktop.process.AppThreads;
import pinchpoint.desktop.process.BackgroundWork;
import pinchpoint.desktop.process.MainThread;
import pinchpoint.desktop.process.Memory;

/**
 * The device's own channel, a JSON object a line. It does what adb does for a phone: launch, keys
 * and screenshots. Observing and touching go to the core, through Frida or its socket.
 */
public final class ControlChannel {
  private final MainThread main = new MainThread();
  private final Framework framework;
  private Settings settings;
  private BackgroundWork background;
  private AppProcess process;

  private ControlChannel(Framework framework) {
    this.framework = framework;
  }

  /** Returns when the host closes the channel. */
  public static void serve(Framework framework, InputStream input, OutputStream output)
      throws IOException {
    ControlChannel channel = new ControlChannel(framework);
    BufferedReader lines = new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      output.write((channel.replyTo(line) + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }

  private String replyTo(String line) {
    try {
      JSONObject request = new JSONObject(line);
      String command = request.keys().next();
      JSONObject body = request.getJSONObject(command);
      return (switch (command) {
            case "boot" -> boot(new Settings(body));
            case "describe" -> describe();
            case "launch" -> launch(body);
            case "press" -> press(body.getString("key"));
            case "kill" -> kill(body);
            case "send" -> send(body.getJSONObject("input"));
            case "rehearse" -> rehearse(new Settings(body));
            case "screenshot" -> screenshot(body.optBoolean("small"));
            default -> throw new JSONException("unknown command " + command);
          })
          .toString();
    } catch (Exception | LinkageError fault) {
      StringWriter trace = new StringWriter();
      fault.printStackTrace(new PrintWriter(trace));
      return "{\"error\":" + JSONObject.quote(trace.toString()) + "}";
    }
  }

  private JSONObject boot(Settings given)
      throws ExecutionException,
          TimeoutException,
          IOException,
          JSONException,
          ReflectiveOperationException {
    settings = given;
    JdkHooks.install(settings.hasNetwork);
    main.call(
        () -> {
          Installation.install(framework, settings, null);
          return null;
        });
    AppLog.takeStandardStreams();
    if (settings.agentSocket != null) {
      AgentSocket.listen(settings.agentSocket, settings.agentToken);
    }
    return describe();
  }

  /** Goes through a run's paths with no app, and saves what was loaded on the way. */
  private JSONObject rehearse(Settings given) throws Exception {
    boot(given);
    main.call(Executors.callable(Rehearsal::declare));
    launch(new JSONObject().put("activity", Rehearsal.class.getName()));
    process.settle();
    press("back");
    Agent.handle("{observe:{}}");
    screenshot(true);
    main.call(() -> reinstall(null));
    Rehearsal.loadWidelyUsedClasses();
    framework.saveImage();
    return new JSONObject();
  }

  private JSONObject launch(JSONObject request)
      throws ExecutionException, TimeoutException, IOException, JSONException {
    Checkpoint from =
        request.isNull("checkpoint")
            ? null
            : Checkpoint.toStartFrom(request.getInt("checkpoint"), settings);
    if (from != null && !from.exists()) {
      return new JSONObject().put("status", "no_such_checkpoint");
    }
    if (process == null) {
      background = new BackgroundWork(settings.hasNetwork);
      main.watch(background);
    }
    boolean isReady = process == null && from == null;
    if (!isReady && (!main.recover() || Memory.isFull() || !main.call(() -> reinstall(from)))) {
      return new JSONObject().put("status", "needs_new_jvm");
    }
    process = main.call(() -> new AppProcess(main, background));
    Agent.start(process, settings.recordHits);
    SentIntent intent =
        new SentIntent(request.getString("activity"), request.optJSONObject("intent"));
    return launched(process.launch(settings, intent));
  }

  private static JSONObject launched(boolean found) throws JSONException {
    return new JSONObject().put("status", found ? "launched" : "no_such_activity");
  }

  private boolean reinstall(Checkpoint from)
      throws InterruptedException, ClassNotFoundException, IOException {
    if (!AppThreads.GROUP.stopBackgroundWork()) {
      return false;
    }
    Installation.remove(framework);
    Installation.install(framework, settings, from);
    return true;
  }

  /** The launch from the same checkpoint then restores the task. */
  private JSONObject kill(JSONObject request)
      throws ExecutionException, TimeoutException, JSONException {
    Checkpoint into = Checkpoint.numbered(request.getInt("checkpoint"), settings);
    return new JSONObject().put("activity", process.kill(into, request.optBoolean("refusing")));
  }

  private JSONObject press(String key) throws JSONException {
    switch (key) {
      case "back" -> process.send(() -> Inputs.press(KeyEvent.KEYCODE_BACK));
      case "menu" -> process.send(() -> Inputs.press(KeyEvent.KEYCODE_MENU));
      case "rotate" -> process.rotate();
      case "leave" -> process.leaveAndReturn();
      case "dark", "font", "resize" -> process.switchLook(key);
      default -> throw new JSONException("unknown key " + key);
    }
    return new JSONObject();
  }

  private JSONObject send(JSONObject input)
      throws ExecutionException, TimeoutException, JSONException {
    String kind = input.getString("kind");
    String name = input.optString("name");
    switch (kind) {
      case "key" -> process.send(() -> Inputs.press(input.optInt("key_code")));
      case "trackball" -> process.send(() -> useTrackball(input));
      case "grant", "revoke" -> process.send(() -> Permissions.set(name, kind.equals("grant")));
      case "activity" -> {
        return launched(process.open(new SentIntent(name, null)));
      }
      case "back_swipe", "back_swipe_cancelled" -> process.swipeBack(kind.equals("back_swipe"));
      case "intent" -> process.open(new SentIntent(name, input.getJSONObject("intent")));
      case "turn_when_away" -> process.turnWhenAway();
      case "clear_data" -> Permissions.withholdInNextProcess();
      case "reopen" -> {
        Checkpoint checkpoint = Checkpoint.numbered(input.optInt("checkpoint"), settings);
        return new JSONObject().put("status", process.stop(checkpoint) ? "stopped" : "died");
      }
      default -> throw new JSONException("unknown input " + kind);
    }
    return new JSONObject();
  }

  private static void useTrackball(JSONObject input) {
    JSONArray rolls = input.optJSONArray("rolls");
    for (int i = 0; rolls != null && i < rolls.length(); i++) {
      JSONObject roll = rolls.optJSONObject(i);
      Inputs.roll(roll.optInt("dx"), roll.optInt("dy"));
    }
    if (input.optBoolean("click")) {
      Inputs.clickTrackball();
    }
  }

  /** Runs no app code, so it works after a crash or a hang. */
  private static JSONObject describe() throws JSONException {
    return new JSONObject()
        .put("touch", TouchProfile.read(ActivityThread.currentActivityThread().getSystemContext()));
  }

  private JSONObject screenshot(boolean small) throws JSONException {
    byte[] png = process.display.screenshot(small);
    return new JSONObject().put("png", Base64.getEncoder().encodeToString(png));
  }
}
