package pinchpoint.desktop.process;

import android.animation.AnimationHandler;
import android.os.Looper;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * Notes the work that waits while the app settles, before which a person could act. Main thread
 * only.
 */
public final class Delays {
  private record Span(long fromMs, long dueMs) {}

  private static final String ANIMATION = "android.animation.ValueAnimator";
  // Nobody acts within less, and what is further off is still pending once the app has settled.
  private static final long SHORTEST_MS = 100;
  private static final long LONGEST_MS = 10_000;
  private static final int MAX_SOURCES = 16;

  private final Map<String, Span> spans = new TreeMap<>();
  private final Set<Long> sleepersSeen = new HashSet<>();
  private long startMs;

  public Delays() {}

  void begin() {
    startMs = VirtualClock.now();
    spans.clear();
    sleepersSeen.clear();
  }

  /** Call it whenever all that is due has run. */
  void look() {
    PendingWork.eachMessage(
        Looper.getMainLooper(),
        each -> {
          if (isInReach(each.getWhen())) {
            PendingWork.sourceOf(each).ifPresent(source -> add(source, each.getWhen()));
          }
        });
    VirtualClock.sleepers()
        .filter(each -> isInReach(each.wakeAtMs()) && sleepersSeen.add(each.order()))
        .forEach(
            each ->
                PendingWork.sourceOf(each.thread())
                    .ifPresent(source -> add(source, each.wakeAtMs())));
    if (AnimationHandler.getAnimationCount() > 0) {
      long atMs = VirtualClock.now() - startMs;
      spans.merge(ANIMATION, new Span(atMs, atMs), (first, now) -> new Span(first.fromMs, atMs));
    }
  }

  public JSONArray drain() throws JSONException {
    JSONArray all = new JSONArray();
    for (Map.Entry<String, Span> each : spans.entrySet()) {
      all.put(
          new JSONObject()
              .put("source", each.getKey())
              .put("from_ms", each.getValue().fromMs)
              .put("due_ms", each.getValue().dueMs));
    }
    spans.clear();
    return all;
  }

  private static boolean isInReach(long dueMs) {
    long inMs = dueMs - VirtualClock.now();
    return inMs >= SHORTEST_MS && inMs <= LONGEST_MS;
  }

  private void add(String source, long dueMs) {
    if (spans.size() < MAX_SOURCES) {
      spans.putIfAbsent(source, new Span(VirtualClock.now() - startMs, dueMs - startMs));
    }
  }
}
