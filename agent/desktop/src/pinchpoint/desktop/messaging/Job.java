package pinchpoint.desktop.messaging;

import android.app.job.IJobCallback;
import android.app.job.IJobService;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobWorkItem;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.ServiceConnection;
import android.database.ContentObserver;
import android.net.Uri;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.phone.Networks;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;

/** One scheduled job, from its wait through its runs in the app's JobService. */
final class Job {
  private static final long TIME_LIMIT_MS = 600_000;
  private static final long CONTENT_DELAY_MS = 10_000;
  private static final long MAX_DELAY_MS = Integer.MAX_VALUE;

  final JobInfo info;

  private final String namespace;
  private final Object lock;
  private final Runnable onDone;
  private final Handler main = new Handler(Looper.getMainLooper());
  private final Deque<JobWorkItem> waiting = new ArrayDeque<>();
  private final List<JobWorkItem> taken = new ArrayList<>();
  private final Set<Uri> changed = new LinkedHashSet<>();
  private final ContentObserver trigger =
      new ContentObserver(null) {
        @Override
        public void onChange(boolean own, Uri uri) {
          noteChange(uri);
        }
      };

  private Run run;
  private int failures;
  private int workIds;
  private boolean isCancelled;

  /** {@code lock} guards all jobs. It is held as {@code onDone} runs. */
  Job(String namespace, JobInfo info, Object lock, Runnable onDone) {
    this.namespace = namespace;
    this.info = info;
    this.lock = lock;
    this.onDone = onDone;
  }

  @SuppressWarnings("deprecation") // Its successor needs API level 28.
  static boolean needsNetwork(JobInfo job) {
    return job.getNetworkType() != JobInfo.NETWORK_TYPE_NONE;
  }

  void await() {
    if (info.getTriggerContentUris() != null) {
      for (JobInfo.TriggerContentUri each : info.getTriggerContentUris()) {
        if (app().getPackageManager().resolveContentProvider(each.getUri().getAuthority(), 0)
            != null) {
          app()
              .getContentResolver()
              .registerContentObserver(each.getUri(), each.getFlags() != 0, trigger);
        }
      }
    } else {
      startIfReadyAfter(
          info.isPeriodic()
              ? info.getIntervalMillis() - info.getFlexMillis()
              : info.getMinLatencyMillis());
    }
    if (info.hasLateConstraint() && !info.isPeriodic()) {
      after(info.getMaxExecutionDelayMillis(), () -> start(true));
    }
  }

  void enqueue(JobWorkItem work) {
    work.setWorkId(++workIds);
    waiting.add(work);
  }

  void cancel() {
    isCancelled = true;
    stopWaiting();
    if (run != null) {
      run.stop(JobParameters.STOP_REASON_CANCELLED_BY_APP);
    }
  }

  private void noteChange(Uri uri) {
    synchronized (lock) {
      changed.add(uri);
      startIfReadyAfter(
          info.getTriggerContentUpdateDelay() < 0
              ? CONTENT_DELAY_MS
              : info.getTriggerContentUpdateDelay());
    }
  }

  private void startIfReadyAfter(long delayMs) {
    if (!isCancelled
        && !info.isRequireDeviceIdle()
        && (!needsNetwork(info) || Networks.online() != null)) {
      after(delayMs, () -> start(false));
    }
  }

  private void start(boolean atDeadline) {
    if (run == null && !isCancelled) {
      stopWaiting();
      run = new Run(atDeadline);
      app()
          .bindService(new Intent().setComponent(info.getService()), run, Context.BIND_AUTO_CREATE);
      after(TIME_LIMIT_MS, () -> run.stop(JobParameters.STOP_REASON_TIMEOUT));
    }
  }

  private void end(boolean wantsRetry) {
    app().unbindService(run);
    run = null;
    stopWaiting();
    waiting.addAll(taken);
    taken.clear();
    failures = wantsRetry ? failures + 1 : 0;
    if (wantsRetry) {
      boolean isLinear = info.getBackoffPolicy() == JobInfo.BACKOFF_POLICY_LINEAR;
      startIfReadyAfter(
          Math.min(
              info.getInitialBackoffMillis()
                  * (isLinear ? failures : 1L << Math.min(failures - 1, 20)),
              JobInfo.MAX_BACKOFF_DELAY_MILLIS));
    } else if (info.isPeriodic()) {
      startIfReadyAfter(info.getIntervalMillis());
    } else if (!isCancelled) {
      onDone.run();
    }
  }

  private void stopWaiting() {
    main.removeCallbacksAndMessages(null);
    app().getContentResolver().unregisterContentObserver(trigger);
  }

  private void after(long delayMs, Runnable action) {
    main.postDelayed(
        () -> {
          synchronized (lock) {
            action.run();
          }
        },
        Math.min(delayMs, MAX_DELAY_MS));
  }

  private static Context app() {
    return RuntimeEnvironment.getApplication();
  }

  private final class Run implements ServiceConnection {
    private final JobParameters parameters;
    private IJobService service;

    Run(boolean atDeadline) {
      IBinder callback = Binders.local(IJobCallback.class, this::answer).asBinder();
      boolean triggered = !changed.isEmpty();
      parameters =
          Binders.construct(
              JobParameters.class,
              callback,
              namespace,
              info.getId(),
              info.getExtras(),
              info.getTransientExtras(),
              info.getClipData(),
              info.getClipGrantFlags(),
              atDeadline,
              ApiLevel.isAtLeast(31) && info.isExpedited(),
              ApiLevel.isAtLeast(34) && info.isUserInitiated(),
              triggered ? changed.toArray(Uri[]::new) : null,
              triggered
                  ? changed.stream().map(Uri::getAuthority).distinct().toArray(String[]::new)
                  : null,
              needsNetwork(info) ? Networks.online() : null);
    }

    @Override
    public void onServiceConnected(ComponentName name, IBinder binder) {
      synchronized (lock) {
        if (run == this) {
          service = IJobService.Stub.asInterface(binder);
          ApiLevel.call(service, "startJob", parameters);
        }
      }
    }

    @Override
    public void onServiceDisconnected(ComponentName name) {}

    void stop(int reason) {
      if (service == null) {
        end(false);
        return;
      }
      if (ApiLevel.isAtLeast(31)) {
        parameters.setStopReason(reason, 0, null);
      }
      ApiLevel.call(service, "stopJob", parameters);
    }

    /** What the app says after its run has ended counts for nothing. */
    private Object answer(BinderCall call) {
      synchronized (lock) {
        if (run != this) {
          return call.name().equals("completeWork") ? true : null;
        }
        switch (call.name()) {
          case "acknowledgeStartMessage" -> {
            if (!(Boolean) call.after(int.class)) {
              end(false);
            }
          }
          case "acknowledgeStopMessage", "jobFinished" -> end((Boolean) call.after(int.class));
          case "completeWork" -> {
            return taken.removeIf(each -> call.after(int.class).equals(each.getWorkId()));
          }
          case "dequeueWork" -> {
            return nextWork();
          }
          default -> {}
        }
        return null;
      }
    }

    /** A job whose queue has run dry is finished. */
    private JobWorkItem nextWork() {
      JobWorkItem work = isCancelled ? null : waiting.poll();
      if (work != null) {
        work.bumpDeliveryCount();
        taken.add(work);
      } else if (taken.isEmpty()) {
        end(false);
      }
      return work;
    }
  }
}
