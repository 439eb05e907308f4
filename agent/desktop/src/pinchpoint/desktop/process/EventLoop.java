package pinchpoint.desktop.process;

import android.os.Looper;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowChoreographer;
import org.robolectric.shadows.ShadowLooper;
import org.robolectric.util.ReflectionHelpers;

/** Runs the app's main Looper on virtual time, and draws its frames. Main thread only. */
public final class EventLoop {
  private static final long TOUCH_FRAME_MS = 16;

  // Animations go by the clock, so while settling fewer frames reach the same end sooner.
  private static final long SETTLE_FRAME_MS = 32;
  private static final long SLOW_FRAME_MS = 240;
  private static final long SLOWEST_FRAME_MS = 1000;

  // In a long wait, a message may be late by this fraction of the time waited.
  private static final int LATENESS = 50;
  // Beyond this, each message takes time, or one that reposts itself would stop the clock.
  private static final int FREE_MESSAGES = 100;

  private final ShadowLooper looper = Shadow.extract(Looper.getMainLooper());
  private final MainThread main;
  private final BooleanSupplier refreshDisplay;
  private final BackgroundWork background;
  private final Delays delays;
  private int messagesAtThisInstant;

  /** {@code refreshDisplay} returns whether it may have given the app more to do. */
  public EventLoop(
      MainThread main, BooleanSupplier refreshDisplay, BackgroundWork background, Delays delays) {
    this.delays = delays;
    this.main = main;
    this.refreshDisplay = refreshDisplay;
    this.background = background;
    ShadowChoreographer.setPaused(true);
  }

  public void runUntil(long uptimeMs) {
    drawEvery(TOUCH_FRAME_MS);
    while (isAlive() && runDueMessages(uptimeMs) && VirtualClock.now() < uptimeMs) {
      // Or what the first tap of two set off would be done by the second in only some runs.
      main.unwatched(() -> background.awaitIdle(false));
      advanceTo(Math.min(nextDueTime(), uptimeMs));
    }
  }

  /** Runs until nothing is due for {@code quietMs}, but for no longer than {@code capMs}. */
  public void settle(long quietMs, long capMs) {
    delays.begin();
    long start = VirtualClock.now();
    while (isAlive()) {
      long settledMs = VirtualClock.now() - start;
      drawEvery(Math.max(SETTLE_FRAME_MS, Math.min(settledMs * 3 / 2, SLOW_FRAME_MS)));
      if (!runDueMessages(start + capMs)) {
        return;
      }
      main.unwatched(() -> background.awaitIdle(false));
      delays.look();
      long next = nextDueTime();
      if (next > start + capMs || next > VirtualClock.now() + quietMs) {
        break;
      }
      advanceTo(next);
    }
    // Even with nothing due, the next touch must not join this one in a double tap.
    if (VirtualClock.now() < start + quietMs) {
      advanceTo(start + quietMs);
    }
  }

  /**
   * Lets a long time pass with nobody looking. Frames and messages come ever later, as they may on
   * a busy phone, so that an animation or a fast timer costs no more than a few hundred of them.
   */
  public void idle(long durationMs) {
    long start = VirtualClock.now();
    long end = start + durationMs;
    long stillAt = start;
    while (isAlive() && VirtualClock.now() < end) {
      long waitedMs = VirtualClock.now() - start;
      // A layout holds messages back until its frame, so only an animation's frames are put off.
      long animatedMs = VirtualClock.now() - stillAt;
      long slowestMs = Math.max(SLOWEST_FRAME_MS, waitedMs / LATENESS);
      drawEvery(Math.max(SETTLE_FRAME_MS, Math.min(animatedMs / 2, slowestMs)));
      runDueMessages(VirtualClock.now() + waitedMs / LATENESS);
      boolean still = nextFrameTime() == 0;
      main.unwatched(() -> background.awaitIdle(true));
      boolean hasNews = !looper.isIdle() && messagesAtThisInstant <= FREE_MESSAGES;
      if (!hasNews) {
        long soonest = VirtualClock.now() + waitedMs / LATENESS;
        advanceTo(Math.min(Math.max(nextDueTime(), soonest), end));
      }
      stillAt = still ? VirtualClock.now() : stillAt;
    }
  }

  /** Also brings forward a frame that was asked for at a slower rate, as it holds messages back. */
  private static void drawEvery(long frameMs) {
    ShadowChoreographer.setFrameDelay(Duration.ofMillis(frameMs));
    long latestMs = VirtualClock.now() + frameMs;
    if (nextFrameTime() > latestMs) {
      ReflectionHelpers.setStaticField(
          ShadowChoreographer.class, "nextVsyncTimeNanos", latestMs * 1_000_000);
    }
  }

  /** Returns false if the messages lasted past the deadline. */
  private boolean runDueMessages(long deadlineMs) {
    while (isAlive()) {
      if (!looper.isIdle()) {
        looper.runOneTask();
        main.beat();
        if (background.hasNewWork()) {
          // On a phone it would be under way by now. Here a busy machine may not have run it yet.
          main.unwatched(() -> background.awaitIdle(false));
        }
        if (++messagesAtThisInstant > FREE_MESSAGES) {
          VirtualClock.advanceTo(VirtualClock.now() + 1);
        }
        if (VirtualClock.now() > deadlineMs && messagesAtThisInstant > FREE_MESSAGES) {
          return false;
        }
      } else if (!refreshDisplay.getAsBoolean()) {
        break;
      }
    }
    return true;
  }

  private void advanceTo(long uptimeMs) {
    if (uptimeMs > VirtualClock.now()) {
      messagesAtThisInstant = 0;
    }
    VirtualClock.advanceTo(uptimeMs);
  }

  private long nextDueTime() {
    long message = looper.getNextScheduledTaskTime().toMillis();
    long otherThreads = Math.min(VirtualClock.nextWakeUp(), PendingWork.nextOnOtherLoopers());
    long next = Math.min(otherThreads, Math.min(orNever(message), orNever(nextFrameTime())));
    // A sync barrier can hold back a message that is overdue; time must move on even so.
    return looper.isIdle() ? Math.max(next, VirtualClock.now() + 1) : next;
  }

  private static long nextFrameTime() {
    return Math.floorDiv(ShadowChoreographer.getNextVsyncTimeNanos() + 999_999, 1_000_000);
  }

  private static long orNever(long uptimeMs) {
    return uptimeMs == 0 ? Long.MAX_VALUE : uptimeMs;
  }

  public static boolean isAlive() {
    return AppThreads.GROUP.failure() == null && !AppThreads.GROUP.exited();
  }
}
