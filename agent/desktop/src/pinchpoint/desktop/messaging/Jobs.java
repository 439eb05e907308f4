package pinchpoint.desktop.messaging;

import android.app.job.JobInfo;
import android.app.job.JobScheduler;
import android.app.job.JobService;
import android.app.job.JobWorkItem;
import android.content.pm.PackageManager;
import android.content.pm.ParceledListSlice;
import android.content.pm.ServiceInfo;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.TargetSdk;

/** The job scheduler. The phone is always charging and never idle, and time is the virtual one. */
public final class Jobs {
  private record Key(String namespace, int id) {
    /** From API level 34 a call begins with the namespace. */
    static Key of(BinderCall call, int id) {
      return new Key(call.startsWith(String.class) ? call.first(String.class) : null, id);
    }
  }

  private final Map<Key, Job> jobs = new LinkedHashMap<>();

  public Calls calls() {
    return new Calls()
        .answer("schedule", call -> schedule(call, null))
        .answer("enqueue", call -> schedule(call, call.first(JobWorkItem.class)))
        .accept("cancel", call -> cancel(Key.of(call, call.firstInt())::equals))
        .accept("cancelAll", call -> cancel(key -> true))
        .accept("cancelAllInNamespace", call -> cancel(inNamespaceOf(call)))
        .answer(
            "getPendingJob",
            call ->
                pending(Key.of(call, call.firstInt())::equals).stream().findFirst().orElse(null))
        .answer(
            "getPendingJobReason",
            call ->
                pending(Key.of(call, call.firstInt())::equals).isEmpty()
                    ? JobScheduler.PENDING_JOB_REASON_INVALID_JOB_ID
                    : JobScheduler.PENDING_JOB_REASON_UNDEFINED)
        .answer(
            "getAllPendingJobs",
            call ->
                ApiLevel.isAtLeast(34)
                    ? byNamespace()
                    : Binders.listFor(call, pending(key -> true)))
        .answer(
            "getAllPendingJobsInNamespace",
            call -> Binders.listFor(call, pending(inNamespaceOf(call))))
        .answer("canRunUserInitiatedJobs", call -> Permissions.holds("RUN_USER_INITIATED_JOBS"));
  }

  private synchronized int schedule(BinderCall call, JobWorkItem work) {
    JobInfo info = call.first(JobInfo.class);
    check(info);
    Key key = Key.of(call, info.getId());
    Job job = jobs.get(key);
    if (work == null || job == null || !job.info.getService().equals(info.getService())) {
      cancel(key::equals);
      int most = ApiLevel.isAtLeast(31) ? 150 : 100;
      if (jobs.size() > most) {
        throw new IllegalStateException(
            "Apps may not schedule more than " + most + " distinct jobs");
      }
      job = new Job(key.namespace, info, this, () -> jobs.remove(key));
      jobs.put(key, job);
      job.await();
    }
    if (work != null) {
      job.enqueue(work);
    }
    return JobScheduler.RESULT_SUCCESS;
  }

  private static void check(JobInfo job) {
    ServiceInfo service;
    try {
      service =
          RuntimeEnvironment.getApplication()
              .getPackageManager()
              .getServiceInfo(job.getService(), 0);
    } catch (PackageManager.NameNotFoundException absent) {
      throw new IllegalArgumentException("No such service " + job.getService());
    }
    if (!JobService.PERMISSION_BIND.equals(service.permission)) {
      throw new IllegalArgumentException(
          "Scheduled service "
              + job.getService()
              + " does not require "
              + JobService.PERMISSION_BIND
              + " permission");
    } else if (job.isPersisted() && !Permissions.holds("RECEIVE_BOOT_COMPLETED")) {
      throw new IllegalArgumentException(
          "Requested job cannot be persisted without holding"
              + " android.permission.RECEIVE_BOOT_COMPLETED permission");
    } else if (Job.needsNetwork(job)
        && TargetSdk.hasRulesOf(34)
        && !Permissions.holds("ACCESS_NETWORK_STATE")) {
      throw new SecurityException(
          "android.permission.ACCESS_NETWORK_STATE required for jobs with a connectivity"
              + " constraint");
    }
  }

  private synchronized void cancel(Predicate<Key> which) {
    jobs.keySet().stream().filter(which).toList().forEach(key -> jobs.remove(key).cancel());
  }

  private synchronized List<JobInfo> pending(Predicate<Key> which) {
    return jobs.keySet().stream().filter(which).map(key -> jobs.get(key).info).toList();
  }

  private synchronized Map<String, Object> byNamespace() {
    Map<String, Object> all = new HashMap<>();
    jobs.keySet()
        .forEach(
            one ->
                all.put(
                    one.namespace,
                    new ParceledListSlice<>(
                        pending(key -> Objects.equals(key.namespace, one.namespace)))));
    return all;
  }

  private static Predicate<Key> inNamespaceOf(BinderCall call) {
    return key -> Objects.equals(key.namespace, call.first(String.class));
  }
}
