package pinchpoint.core;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * The calls of traced methods since the last outcome, in the order in which they began. A trace
 * calls {@link #enter}, and gives what that returns, be it null, to the other methods.
 */
public final class Traces {
  /** So that a method that runs for every frame leaves room for the one that ends a gesture. */
  private static final int MAX_OF_ONE_METHOD = 200;

  private static final int CROWDED = 3000;
  private static final int MAX_OF_ONE_METHOD_IF_CROWDED = 2;
  private static final int MAX_CALLS = 6000;

  private static final String CORE = "pinchpoint.core.";

  /** What these ask of a view is no doing of the app's. */
  private static final String[] READERS = {CORE + "ScreenCapture", CORE + "HookPlan"};

  private static final Object LOCK = new Object();
  private static final ThreadLocal<boolean[]> MUTED = ThreadLocal.withInitial(() -> new boolean[1]);

  /** Stands for a call that is left out with all that it calls. */
  private static final Object OURS = new Object();

  private static final Map<String, Integer> COUNTS = new HashMap<>();
  private static List<Call> calls = new ArrayList<>();
  private static int dropped;
  private static boolean hasHadProcess;
  private static volatile boolean isOn;

  private static final class Call {
    final List<String> arguments = new ArrayList<>();
    String method;
    String receiver;
    String thread;
    String caller;
    String result;
    String exception;
    boolean hasEnded;
  }

  private Traces() {}

  /** Frida calls this before the host has joined, so that the app's start is traced. */
  public static void switchOn() {
    isOn = true;
  }

  /** What an earlier process did as it ended is no part of this one's start. */
  static void startProcess() {
    synchronized (LOCK) {
      if (hasHadProcess) {
        take();
      }
      hasHadProcess = true;
    }
    switchOn();
  }

  /** For Frida, whose arguments follow through {@link #addArgument}. */
  public static Object enter(String method, Object receiver) {
    return begin(method, receiver);
  }

  public static Object enterWith(String method, Object receiver, Object[] arguments) {
    return begin(method, receiver, arguments);
  }

  private static Object begin(String method, Object receiver, Object... arguments) {
    boolean[] muted = MUTED.get();
    if (!isOn || muted[0] || !hasRoomFor(method)) {
      return null;
    }
    muted[0] = true;
    try {
      StackTraceElement[] stack = new Throwable().getStackTrace();
      StackTraceElement caller = callerIn(stack);
      if (isOurs(stack)) {
        return OURS;
      }
      Call call = new Call();
      call.method = method;
      call.receiver = receiver == null ? "" : receiver.getClass().getName();
      call.thread = Text.clip(Thread.currentThread().getName(), 120);
      call.caller = caller == null ? "" : inWords(caller);
      for (Object argument : arguments) {
        call.arguments.add(Values.jsonOf(argument));
      }
      synchronized (LOCK) {
        COUNTS.merge(method, 1, Integer::sum);
        calls.add(call);
      }
      muted[0] = false;
      return call;
    } catch (StackOverflowError | OutOfMemoryError forTheAppToMeet) {
      muted[0] = false;
      return null;
    }
  }

  /** For Frida, which hands over one value at a time. */
  public static String jsonOf(Object value) {
    boolean[] muted = MUTED.get();
    boolean was = muted[0];
    muted[0] = true;
    try {
      return Values.jsonOf(value);
    } finally {
      muted[0] = was;
    }
  }

  public static void addArgument(Object call, String json) {
    if (call instanceof Call) {
      synchronized (LOCK) {
        ((Call) call).arguments.add(json);
      }
    }
  }

  public static void returned(Object result, Object call) {
    end(call, call instanceof Call ? jsonOf(result) : "", "");
  }

  public static void returnedNothing(Object call) {
    end(call, "", "");
  }

  public static void returnedJson(String result, Object call) {
    end(call, result, "");
  }

  public static void threw(Object thrown, Object call) {
    end(call, "", call instanceof Call ? Values.inWords((Throwable) thrown) : "");
  }

  static void drainInto(JSONObject outcome) throws JSONException {
    boolean[] muted = MUTED.get();
    muted[0] = true;
    try {
      synchronized (LOCK) {
        if (dropped > 0) {
          outcome.put("dropped_calls", dropped);
        }
        JSONArray all = new JSONArray();
        for (Call call : take()) {
          all.put(toJson(call));
        }
        if (all.length() > 0) {
          outcome.put("calls", all);
        }
      }
    } finally {
      muted[0] = false;
    }
  }

  private static JSONObject toJson(Call call) throws JSONException {
    return new JSONObject()
        .put("method", call.method)
        .put("receiver_class", call.receiver)
        .put("arguments", new JSONArray(call.arguments))
        .put("result", call.result)
        .put("thrown", call.exception)
        .put("unfinished", !call.hasEnded)
        .put("thread", call.thread)
        .put("caller", call.caller);
  }

  private static List<Call> take() {
    List<Call> taken = calls;
    calls = new ArrayList<>();
    COUNTS.clear();
    dropped = 0;
    return taken;
  }

  private static void end(Object given, String result, String exception) {
    if (given == OURS) {
      MUTED.get()[0] = false;
    } else if (given != null) {
      Call call = (Call) given;
      synchronized (LOCK) {
        call.result = result;
        call.exception = exception;
        call.hasEnded = true;
      }
    }
  }

  private static boolean hasRoomFor(String method) {
    synchronized (LOCK) {
      int most = calls.size() < CROWDED ? MAX_OF_ONE_METHOD : MAX_OF_ONE_METHOD_IF_CROWDED;
      boolean fits = calls.size() < MAX_CALLS && COUNTS.getOrDefault(method, 0) < most;
      dropped += fits ? 0 : 1;
      return fits;
    }
  }

  private static boolean isOurs(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      for (String reader : READERS) {
        if (frame.getClassName().equals(reader)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The first two frames are this class's, and the third is the traced method's. */
  private static StackTraceElement callerIn(StackTraceElement[] stack) {
    for (int i = 3; i < stack.length; i++) {
      boolean isFridas =
          stack[i].isNativeMethod() && stack[i].getMethodName().equals(stack[2].getMethodName());
      if (!isFridas) {
        return stack[i];
      }
    }
    return null;
  }

  private static String inWords(StackTraceElement frame) {
    // Robolectric puts its own name and the class's before that of a method that it may replace.
    String method = frame.getMethodName().replaceFirst("^\\$\\$robo\\$\\$[^$]*\\$", "");
    String line = frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "";
    return Text.clip(frame.getClassName() + "." + method + line, 1000);
  }
}
