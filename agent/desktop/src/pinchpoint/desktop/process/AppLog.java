package pinchpoint.desktop.process;

import android.os.Looper;
import android.os.Process;
import android.util.Log;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Queue;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** What the app's process has logged since the host last asked. */
public final class AppLog {
  /** A phone's log cuts an entry at about this length too. */
  public static final int MAX_CHARS = 4000;

  private static final int MAX_ENTRIES = 500;
  private static final String LEVELS = "VDIWEF";

  private record Entry(long timeMs, int thread, int priority, String tag, String message) {}

  private static final Queue<Entry> ENTRIES = new ArrayDeque<>();
  private static int dropped;

  private AppLog() {}

  /** From now on, what the app's threads print goes to the log, as on a phone. Call it once. */
  public static void takeStandardStreams() {
    PrintStream ours = System.err;
    System.setOut(printing(new Lines(Log.INFO, "System.out", ours)));
    System.setErr(printing(new Lines(Log.WARN, "System.err", ours)));
  }

  public static void add(int priority, String tag, String text) {
    String message = PrintedStacks.tidy(text);
    if (message == null) {
      return;
    }
    Looper main = Looper.getMainLooper();
    // The JVM's numbers for threads differ from run to run.
    int thread = Process.myPid() + (main == null || main.isCurrentThread() ? 0 : 1);
    Entry entry = new Entry(AppClock.peekMillis(), thread, priority, cut(tag), cut(message));
    synchronized (ENTRIES) {
      if (ENTRIES.size() == MAX_ENTRIES) {
        ENTRIES.remove();
        dropped++;
      }
      ENTRIES.add(entry);
    }
  }

  public static void clear() {
    synchronized (ENTRIES) {
      ENTRIES.clear();
      dropped = 0;
    }
  }

  public static JSONArray drain() throws JSONException {
    JSONArray drained = new JSONArray();
    synchronized (ENTRIES) {
      if (dropped > 0) {
        Entry next = ENTRIES.element();
        String notice = dropped + " entries were dropped here";
        drained.put(toJson(new Entry(next.timeMs, next.thread, Log.WARN, "pinchpoint", notice)));
      }
      for (Entry entry : ENTRIES) {
        drained.put(toJson(entry));
      }
      clear();
    }
    return drained;
  }

  private static JSONObject toJson(Entry entry) throws JSONException {
    int level = Math.max(Log.VERBOSE, Math.min(Log.ASSERT, entry.priority)) - Log.VERBOSE;
    return new JSONObject()
        .put("time_s", entry.timeMs / 1000.0)
        .put("process", Process.myPid())
        .put("thread", entry.thread)
        .put("level", LEVELS.substring(level, level + 1))
        .put("tag", entry.tag)
        .put("message", entry.message);
  }

  /** Half a surrogate pair, which a cut may leave, is no text that the host could decode. */
  private static String cut(String text) {
    String start = text.substring(0, Math.min(text.length(), MAX_CHARS));
    return new String(start.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }

  private static PrintStream printing(OutputStream lines) {
    return new PrintStream(lines, true, StandardCharsets.UTF_8);
  }

  /** Its PrintStream lets one thread in at a time. */
  private static final class Lines extends OutputStream {
    private static final int MAX_BYTES = 4 * MAX_CHARS;

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final int priority;
    private final String tag;
    private final PrintStream ours;

    Lines(int priority, String tag, PrintStream ours) {
      this.priority = priority;
      this.tag = tag;
      this.ours = ours;
    }

    @Override
    public void write(int next) {
      if (!AppThreads.GROUP.parentOf(Thread.currentThread().getThreadGroup())) {
        ours.write(next);
      } else if (next == '\n') {
        add(priority, tag, line.toString(StandardCharsets.UTF_8));
        line.reset();
      } else if (line.size() < MAX_BYTES) {
        line.write(next);
      }
    }
  }
}
