package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.MethodImplementation;
import com.android.tools.smali.dexlib2.iface.debug.DebugItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.ProbedCode;

/**
 * One method on its way through the weaver. If it cannot be woven it is left alone, with a reason.
 */
final class MethodWeaver {
  // Generous sizes of translated code, against the 64 KiB that a JVM method may have.
  private static final int JVM_BYTES_PER_PROBE = 7;
  private static final int JVM_BYTES_PER_INSTRUCTION = 8;
  private static final int JVM_METHOD_BYTES = 65_535;

  private final Method method;
  private final List<DebugItem> debugItems = new ArrayList<>();
  private Code code;
  private ProbePlan plan;
  private HookCalls hooks;
  private int firstProbe;
  private String failure;

  /** Either of {@code probes} and {@code sites} may be null, for none. */
  MethodWeaver(Method method, Request.Probes probes, HookSites sites) {
    this.method = method;
    MethodImplementation body = method.getImplementation();
    if (body == null || probes == null && sites == null) {
      return;
    }
    try {
      code = new Code(body);
      hooks = new HookCalls(method, code, sites);
      plan = probes == null ? ProbePlan.none(code) : plan(probes);
    } catch (RuntimeException cause) {
      giveUp(cause);
    }
  }

  Method method() {
    return method;
  }

  Code code() {
    return code;
  }

  ProbePlan plan() {
    return plan;
  }

  int[] lines() {
    return code.lines(debugItems);
  }

  int firstProbe() {
    return firstProbe;
  }

  int probeCount() {
    return plan == null ? 0 : plan.count();
  }

  /** Why the method has no probes, though it should; otherwise null. */
  String failure() {
    return failure;
  }

  /** Numbers this method's probes from {@code first}, and returns the next free number. */
  int number(int first) {
    firstProbe = first;
    return first + probeCount();
  }

  Method weave(Relays relays) {
    if (plan == null || plan.count() == 0 && hooks.isEmpty()) {
      return method;
    }
    try {
      method.getImplementation().getDebugItems().forEach(debugItems::add);
      ProbeCalls probes = new ProbeCalls(new Scratch(method), firstProbe, relays);
      return Woven.method(method, new BodyWeaver(code, plan, probes, hooks).weave(debugItems));
    } catch (RuntimeException cause) {
      giveUp(cause);
      return method;
    }
  }

  /** In place of {@link #weave}, for the translator. Null if the method has no probes. */
  ProbedCode forJvm() {
    if (probeCount() == 0) {
      return null;
    }
    try {
      method.getImplementation().getDebugItems().forEach(debugItems::add);
      return new JvmProbes(code, debugItems, plan, firstProbe);
    } catch (RuntimeException cause) {
      giveUp(cause);
      return null;
    }
  }

  private ProbePlan plan(Request.Probes probes) {
    if (!probes.perInstruction()) {
      return ProbePlan.entryOnly(code);
    }
    ProbePlan exact = ProbePlan.exact(code, new Scratch(method).exists());
    int size = exact.count() * JVM_BYTES_PER_PROBE + code.size() * JVM_BYTES_PER_INSTRUCTION;
    if (probes.forJvm() && size > JVM_METHOD_BYTES) {
      failure = "with probes it would be too large for the JVM";
      return ProbePlan.none(code);
    }
    return exact;
  }

  private void giveUp(RuntimeException cause) {
    plan = null;
    failure = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
  }
}
