package pinchpoint.desktop.blame;

import android.os.IInterface;
import android.provider.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pinchpoint.core.AppFailure;
import pinchpoint.desktop.blame.Marks.Kind;
import pinchpoint.desktop.blame.Marks.Mark;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.AppClassLoader;

/** Decides whose fault a failure is. It is the app's unless there is evidence of a gap. */
public final class Blame {
  private static final int MAX_CAUSES = 16;
  // Further apart than this, Android has had its chance to deal with a missing answer.
  private static final int NEAR_FRAMES = 4;
  private static final Pattern CALL_ON_NULL = Pattern.compile("Cannot invoke \"([\\w.$]+)\\.");

  private Blame() {}

  public static Optional<Gap> gapBehind(AppFailure failure, boolean tooSlow) {
    List<Throwable> causes =
        Stream.iterate(failure.getCause(), Objects::nonNull, Throwable::getCause)
            .limit(MAX_CAUSES)
            .toList();
    Throwable root = causes.get(causes.size() - 1);
    if (failure.isHang()) {
      boolean ours = tooSlow || Arrays.stream(root.getStackTrace()).noneMatch(Frames::isApps);
      return Optional.of(Rule.RUNTIME_HANG.at("")).filter(gap -> ours);
    }
    return Stream.<Supplier<Optional<Gap>>>of(
            () -> markedException(causes),
            () -> causes.stream().map(CoreLibrary::gapBehind).flatMap(Optional::stream).findFirst(),
            () -> missingPart(root),
            () -> answerInsideAndroid(root, failure.thread()),
            () -> ShadowFaults.gapBehind(root),
            () -> PlayServices.gapBehind(causes),
            () -> Origins.gapBehind(root))
        .map(Supplier::get)
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** By its stack, since the JVM keeps only a copy of what broke a class's initialiser. */
  private static Optional<Gap> markedException(List<Throwable> causes) {
    List<?> stacks = causes.stream().map(each -> List.of(each.getStackTrace())).toList();
    return first(
        Marks.where(mark -> mark.kind() == Kind.THROWN && stacks.contains(mark.subject())));
  }

  /** Android's own ways of saying that something is absent, which on a phone it is not. */
  private static Optional<Gap> missingPart(Throwable root) {
    String message = String.valueOf(root.getMessage());
    List<StackTraceElement> frames = Frames.fromThrower(root);
    boolean byAndroid = !frames.isEmpty() && Frames.isAndroids(frames.get(0));
    Matcher call = CALL_ON_NULL.matcher(message);
    if (byAndroid && call.lookingAt() && isService(call.group(1))) {
      return Optional.of(Rule.MISSING_SERVICE.at(call.group(1)));
    } else if (root instanceof Settings.SettingNotFoundException
        && SystemSettings.isSetOnAPhone(message)) {
      return Optional.of(Rule.MISSING_SERVICE.at(message));
    } else if (byAndroid
        && !ApiLevel.isAtLeast(29)
        && message.startsWith("Software rendering doesn't support")) {
      // A canvas that the app makes for a bitmap refuses the same on a phone.
      boolean onWindow =
          frames.stream().anyMatch(f -> Frames.isIn(f, "pinchpoint.desktop.surfaces."))
              || !Marks.where(mark -> mark.gap().equals(Rule.GPU.at("canvas"))).isEmpty();
      return Optional.of(Rule.GPU.at(message)).filter(gap -> onWindow);
    }
    return Optional.empty();
  }

  /** Android's code failed right where it had been given a marked answer. */
  private static Optional<Gap> answerInsideAndroid(Throwable root, Thread thread) {
    List<StackTraceElement> frames = Frames.fromThrower(root);
    if (frames.isEmpty() || !Frames.isAndroids(frames.get(0))) {
      return Optional.empty();
    }
    String thrower = Frames.nameOf(frames.get(0));
    boolean meansAbsence =
        root instanceof NullPointerException
            || root instanceof IllegalStateException
            || root instanceof UnsupportedOperationException;
    return first(
        Marks.where(
            mark ->
                switch (mark.kind()) {
                  case NULL -> meansAbsence && mark.isRecentOn(thread) && isNear(mark, thrower);
                  case EMPTY ->
                      Origins.meansEmpty(root) && mark.isRecentOn(thread) && isNear(mark, thrower);
                  case NO_HANDLE -> meansAbsence && thrower.startsWith((String) mark.subject());
                  default -> false;
                }));
  }

  private static boolean isNear(Mark mark, String method) {
    return mark.android().stream()
        .map(Frames::nameOf)
        .distinct()
        .limit(NEAR_FRAMES)
        .anyMatch(method::equals);
  }

  private static boolean isService(String className) {
    try {
      Class<?> type = Class.forName(className, false, AppClassLoader.class.getClassLoader());
      return type.isInterface() && IInterface.class.isAssignableFrom(type);
    } catch (ClassNotFoundException | LinkageError notAndroids) {
      return false;
    }
  }

  private static Optional<Gap> first(List<Mark> marks) {
    return marks.stream().findFirst().map(Mark::gap);
  }
}
