package pinchpoint.desktop;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import pinchpoint.core.AppFailure;
import pinchpoint.core.Platform;
import pinchpoint.desktop.activities.ActivityCalls;
import pinchpoint.desktop.activities.ActivityStack;
import pinchpoint.desktop.activities.SavedTask;
import pinchpoint.desktop.blame.Blame;
import pinchpoint.desktop.blame.Gap;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.display.Display;
import pinchpoint.desktop.display.DragAndDrop;
import pinchpoint.desktop.input.BackSwipe;
import pinchpoint.desktop.input.Inputs;
import pinchpoint.desktop.phone.OtherApps;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.AppClassLoader;
import pinchpoint.desktop.platform.Lasting;
import pinchpoint.desktop.process.AppLog;
import pinchpoint.desktop.process.AppThreads;
import pinchpoint.desktop.process.BackgroundWork;
import pinchpoint.desktop.process.Delays;
import pinchpoint.desktop.process.EventLoop;
import pinchpoint.desktop.process.MainThread;
import pinchpoint.desktop.process.Memory;
import pinchpoint.desktop.process.PendingWork;
import pinchpoint.desktop.rules.ComponentRules;
import pinchpoint.desktop.services.SystemServer;
import pinchpoint.desktop.services.Toasts;

/**
 * One life of the app, from launch to crash or restart. The host cuts stacks at this class, and
 * stored stacks hold its full name.
 */
final class AppProcess implements Platform {
  // Longer than the double-tap time-out and than a cursor's blink.
  private static final long QUIET_MS = 600;
  private static final long SETTLE_CAP_MS = 2000;

  // Long enough to sit out a splash screen.
  private static final long LAUNCH_QUIET_MS = 4000;
  private static final long LAUNCH_CAP_MS = 6000;

  final Display display = new Display();

  private final MainThread main;
  private final BackgroundWork background;
  private final EventLoop loop;
  private final Delays delays = new Delays();
  private boolean launching = true;

  /** Null unless the process is being killed. A forced stop keeps no task. */
  private SavedTask savedTask;

  /** Touches that wait for the next hand-over to the main thread, which saves one for each. */
  private final Queue<Runnable> touches = new ConcurrentLinkedQueue<>();

  /** Main thread only. */
  AppProcess(MainThread main, BackgroundWork background) {
    this.main = main;
    this.background = background;
    main.setLaunching(true);
    loop = new EventLoop(main, display::refresh, background, delays);
  }

  /** Returns false if there is no such activity. A crash is left for the agent to report. */
  boolean launch(Settings settings, SentIntent sent) throws ExecutionException, TimeoutException {
    ActivityInfo info = main.call(() -> ActivityCalls.resolve(sent.bare()));
    if (info == null) {
      return false;
    }
    ApplicationStart start =
        main.call(
            () -> {
              ClassLoader loader = AppClassLoader.open(settings.classes);
              Thread.currentThread().setContextClassLoader(loader);
              return new ApplicationStart(loader);
            });
    Optional<SavedTask> killed = Lasting.keep("task", () -> savedTask);
    tell(
        () -> {
          ComponentRules.startStrictMode();
          start.run();
          if (killed.isPresent()) {
            SystemServer.current().activities.restore(killed.get());
          } else {
            deliver(sent, info);
          }
          return null;
        });
    return true;
  }

  /** While the app runs. Returns false if there is no such activity. */
  boolean open(SentIntent sent) {
    ActivityInfo info = ActivityCalls.resolve(sent.bare());
    if (info != null) {
      send(() -> deliver(sent, info));
    }
    return info != null;
  }

  private static void deliver(SentIntent sent, ActivityInfo info) {
    ActivityStack activities = SystemServer.current().activities;
    Intent intent = sent.whole();
    if (sent.isLaunchers()) {
      activities.openFromLauncher(intent, info);
    } else if (intent != null) {
      activities.start(intent, info);
    }
  }

  /** Goes to the home screen, and saves what is then on the phone. False if the app died first. */
  boolean stop(Checkpoint into) throws ExecutionException, TimeoutException {
    return leave()
        && main.call(
            () -> {
              into.save();
              return true;
            });
  }

  /** As {@link #stop}, with the task. Returns its top activity, or null if none was saved. */
  String kill(Checkpoint into, boolean refusing) throws ExecutionException, TimeoutException {
    if (!leave()) {
      return null;
    }
    ActivityStack activities = SystemServer.current().activities;
    return main.call(
        () -> {
          savedTask = activities.save().orElse(null);
          if (savedTask == null) {
            activities.moveToFront();
            return null;
          }
          if (refusing) {
            Permissions.refuseInNextProcess();
          }
          into.save();
          return savedTask.topName();
        });
  }

  private boolean leave() {
    ActivityStack activities = SystemServer.current().activities;
    send(
        () -> {
          activities.moveToBack();
          loop.settle(QUIET_MS, SETTLE_CAP_MS);
        });
    try {
      return onMain(() -> true) != null;
    } catch (AppFailure reportedByNextObserve) {
      return false;
    }
  }

  void switchLook(String key) {
    send(() -> SystemServer.current().activities.switchLook(key));
  }

  void swipeBack(boolean completes) {
    send(() -> BackSwipe.play(completes, loop));
  }

  @Override
  public boolean pressInTouch(String key) {
    if (key.equals("back")) {
      send(() -> Inputs.press(KeyEvent.KEYCODE_BACK));
      return true;
    }
    if (key.equals("rotate")) {
      // The input system starts over when the screen turns.
      send(DragAndDrop.current()::takeFinger);
      rotate();
    } else {
      leaveAndReturn();
      send(DragAndDrop.current()::takeFinger);
    }
    return false;
  }

  void rotate() {
    send(SystemServer.current().activities::rotate);
  }

  void turnWhenAway() {
    send(SystemServer.current().activities::turnWhenAway);
  }

  /** Goes to the home screen until the app has stopped, and comes back. */
  void leaveAndReturn() {
    ActivityStack activities = SystemServer.current().activities;
    tell(
        () -> {
          activities.moveToBack();
          loop.settle(QUIET_MS, SETTLE_CAP_MS);
          activities.moveToFront();
          return null;
        });
  }

  /** Runs the system's work on the main thread. A crash is left for the agent to report. */
  void send(Runnable work) {
    tell(Executors.callable(work));
  }

  @Override
  public <T> T onMain(Callable<T> work) throws AppFailure {
    return main.callApp(
        () -> {
          while (!touches.isEmpty()) {
            touches.remove().run();
          }
          return AppThreads.GROUP.exited() ? null : work.call();
        });
  }

  @Override
  public void runUntil(long uptimeMs) throws AppFailure {
    run(() -> loop.runUntil(uptimeMs));
  }

  @Override
  public void settle() throws AppFailure {
    Memory.collectIfGrown();
    boolean first = launching;
    launching = false;
    run(
        () ->
            loop.settle(first ? LAUNCH_QUIET_MS : QUIET_MS, first ? LAUNCH_CAP_MS : SETTLE_CAP_MS));
    main.setLaunching(false);
  }

  @Override
  public void idle(long durationMs) throws AppFailure {
    run(() -> loop.idle(durationMs));
  }

  @Override
  public void describe(JSONObject outcome, AppFailure failure) throws JSONException {
    outcome.put("gaps", Marks.refusals());
    if (failure != null) {
      outcome
          .getJSONObject("failure")
          .put("activity", SystemServer.current().activities.topClassName())
          .put("gap", Blame.gapBehind(failure, main.wasTooSlow()).map(Gap::toJson).orElse(null));
    } else if (AppThreads.GROUP.exited()) {
      outcome.put("exit", AppThreads.GROUP.exit().toJson());
    } else {
      describeLiving(outcome);
    }
    outcome.put("log", AppLog.drain()).put("toasts", Toasts.drain());
  }

  private void describeLiving(JSONObject outcome) {
    tell(
        () ->
            outcome
                .put("pending", PendingWork.list(background.hasSlowWork()))
                .put("delays", delays.drain())
                .put("permissions", new JSONArray(Permissions.drainNeeded()))
                .put("asked_other_app", OtherApps.drainAsked())
                .put("follows_back_swipe", BackSwipe.isFollowed()));
  }

  @Override
  public void inject(View root, MotionEvent event) {
    main.setLaunching(false);
    touches.add(() -> DragAndDrop.current().route(root, event));
  }

  private void run(Runnable work) throws AppFailure {
    onMain(Executors.callable(work));
  }

  private void tell(Callable<?> work) {
    try {
      onMain(work);
    } catch (AppFailure reportedByNextObserve) {
      // The failure stays on record until the process is replaced.
    }
  }
}
