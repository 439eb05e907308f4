package pinchpoint.desktop.blame;

import android.os.Looper;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.json.JSONArray;

/**
 * Where the device has not behaved as a phone would, in the life of this app process. Whatever
 * makes up an answer, or refuses a call, says so here at that moment.
 */
public final class Marks {
  enum Kind {
    /** Null in place of an object. */
    NULL,
    /** An array or a collection with nothing in it. */
    EMPTY,
    /** No native object for a class to work with, which may then take itself for closed. */
    NO_HANDLE,
    /** An exception that a phone would not throw. */
    THROWN,
    /** A listener that a phone would call, and that is never called here. */
    SILENCE
  }

  /**
   * {@code android} has the platform's methods that were running, innermost first, down to the one
   * that the app called. {@code app} has the app's frames from there on.
   */
  record Mark(
      Gap gap,
      Kind kind,
      List<StackTraceElement> android,
      List<StackTraceElement> app,
      Object subject,
      Thread thread,
      long message) {

    /** Whether it is from what that thread was doing last. */
    boolean isRecentOn(Thread failed) {
      return thread == failed && (message == messages || failed != mainThread());
    }
  }

  private static final int MAX_FRAMES = 40;
  private static final int MAX_APP_FRAMES = 12;
  private static final int MAX_MARKS = 512;

  /** By their place, so that a loop leaves one. The latest comes last. */
  private static final Map<Object, Mark> MARKS = new LinkedHashMap<>();

  private static final Map<String, Gap> REFUSALS = new LinkedHashMap<>();
  private static volatile long messages;

  private Marks() {}

  public static synchronized void reset() {
    MARKS.clear();
    REFUSALS.clear();
  }

  /** Main thread only. */
  public static void endMessage() {
    messages++;
  }

  /** Call it in place of something missing that should have returned an object. */
  public static void nothing() {
    add(null, Kind.NULL, null);
  }

  /** As {@link #nothing()}, when it is known what is missing. */
  public static void nothing(Gap gap) {
    add(gap, Kind.NULL, null);
  }

  /** Passes on the answer of an absent part, and marks it if it is null or empty. */
  public static Object ifNothing(Object answer) {
    if (answer == null) {
      nothing();
    } else if (answer instanceof Object[] array && array.length == 0
        || answer instanceof Collection<?> items && items.isEmpty()) {
      add(null, Kind.EMPTY, null);
    }
    return answer;
  }

  /** Passes on the value of a system setting. */
  public static String ifUnset(String value, String name) {
    if (value == null && SystemSettings.isSetOnAPhone(name)) {
      nothing(Rule.MISSING_SERVICE.at(name));
    }
    return value;
  }

  public static void noHandle(String owner) {
    add(Rule.MISSING_SERVICE.at(owner), Kind.NO_HANDLE, owner);
  }

  /** Returns the exception, to be thrown. */
  public static <T extends Throwable> T thrown(T exception, Gap gap) {
    add(gap, Kind.THROWN, List.of(exception.getStackTrace()));
    if (gap.rule().matches("native-library|play-services")) {
      refused(gap);
    }
    return exception;
  }

  public static void neverCalled(Object listener, Gap gap) {
    if (listener != null) {
      add(gap, Kind.SILENCE, listener.getClass());
    }
  }

  /** Something that an app may need to get past its first screen, and may quietly wait for. */
  public static synchronized void refused(Gap gap) {
    REFUSALS.putIfAbsent(gap.rule(), gap);
  }

  public static synchronized JSONArray refusals() {
    return new JSONArray(REFUSALS.values().stream().map(Gap::toJson).toList());
  }

  /** The latest comes first. */
  static synchronized List<Mark> where(Predicate<Mark> wanted) {
    List<Mark> found = new ArrayList<>();
    MARKS.values().stream().filter(wanted).forEach(each -> found.add(0, each));
    return found;
  }

  private static void add(Gap known, Kind kind, Object subject) {
    List<StackTraceElement> stack =
        StackWalker.getInstance()
            .walk(all -> all.limit(MAX_FRAMES).map(each -> each.toStackTraceElement()).toList());
    List<StackTraceElement> android =
        stack.stream().takeWhile(f -> !Frames.isApps(f)).filter(Frames::isAndroids).toList();
    List<StackTraceElement> app =
        stack.stream()
            .dropWhile(f -> !Frames.isApps(f))
            .filter(Frames::isApps)
            .limit(MAX_APP_FRAMES)
            .toList();
    String called = android.isEmpty() ? "" : Frames.nameOf(android.get(android.size() - 1));
    Gap gap = known != null ? known : Rule.MISSING_SERVICE.at(called);
    Mark mark = new Mark(gap, kind, android, app, subject, Thread.currentThread(), messages);
    keep(List.of(gap, kind, android, app, String.valueOf(subject)), mark);
  }

  private static synchronized void keep(Object place, Mark mark) {
    MARKS.remove(place);
    MARKS.put(place, mark);
    if (MARKS.size() > MAX_MARKS) {
      // The rarer kinds explain most, so they go last.
      MARKS.entrySet().stream()
          .filter(each -> each.getValue().kind.compareTo(Kind.THROWN) < 0)
          .map(Map.Entry::getKey)
          .findFirst()
          .ifPresentOrElse(MARKS::remove, () -> MARKS.remove(place));
    }
  }

  private static Thread mainThread() {
    return Looper.getMainLooper().getThread();
  }
}
