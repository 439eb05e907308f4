package pinchpoint.core;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The app has crashed or stopped answering, so the work in hand cannot go on. */
public final class AppFailure extends Exception {
  private static final long serialVersionUID = 1;
  private static final int MAX_CAUSES = 16;
  private static final int MAX_FRAMES = 256;
  private static final int MAX_MESSAGE_CHARS = 4000;

  private final String kind;
  private final String threadName;
  private final transient Thread thread;

  private AppFailure(String kind, Thread thread, Throwable cause) {
    super(kind, cause);
    this.kind = kind;
    this.thread = thread;
    this.threadName = thread.getName();
  }

  public static AppFailure crash(Thread thread, Throwable uncaught) {
    return new AppFailure("crash", thread, uncaught);
  }

  public static AppFailure notResponding(Thread main) {
    Throwable stuck = new Throwable("the main thread does not answer");
    stuck.setStackTrace(main.getStackTrace());
    return new AppFailure("anr", main, stuck);
  }

  public boolean isHang() {
    return kind.equals("anr");
  }

  public Thread thread() {
    return thread;
  }

  JSONObject toJson() throws JSONException {
    JSONArray causes = new JSONArray();
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable thrown = getCause();
        thrown != null && seen.size() < MAX_CAUSES && seen.add(thrown);
        thrown = thrown.getCause()) {
      causes.put(
          new JSONObject()
              .put("exception", isHang() ? "ANR" : thrown.getClass().getName())
              .put("message", Text.clip(thrown.getMessage(), MAX_MESSAGE_CHARS))
              .put("frames", frames(thrown.getStackTrace())));
    }
    return new JSONObject().put("kind", kind).put("thread", threadName).put("causes", causes);
  }

  static JSONArray frames(StackTraceElement[] stack) throws JSONException {
    JSONArray frames = new JSONArray();
    for (int i = 0; i < Math.min(stack.length, MAX_FRAMES); i++) {
      frames.put(
          new JSONObject()
              .put("class_name", stack[i].getClassName())
              .put("method", stack[i].getMethodName())
              .put("file", stack[i].getFileName())
              .put("line", stack[i].getLineNumber()));
    }
    return frames;
  }
}
