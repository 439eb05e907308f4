package pinchpoint.desktop;

import android.os.Binder;
import android.os.IBinder;
import android.os.IInterface;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The app called Android, and got nothing because native code, hardware or a service is missing. If
 * the calling method then fails for it, this becomes the cause, so that the app is not blamed.
 */
public final class Unanswered extends Exception {
  private static final long serialVersionUID = 1;

  // Deeper down, the framework deals with the null itself.
  private static final int MAX_FRAMEWORK_CALLS = 3;
  private static final int MAX_FRAMES = 24;
  private static final int MAX_ASKERS = 4;
  private static final int MAX_NOTES = 8;

  /** The latest comes first. */
  private static final ThreadLocal<Deque<Unanswered>> NOTES =
      ThreadLocal.withInitial(ArrayDeque::new);

  private final transient Predicate<Throwable> explains;

  private Unanswered(String missing, Predicate<Throwable> explains) {
    super(missing);
    this.explains = explains;
  }

  /** Called in place of something missing that should have returned an object. */
  public static void note() {
    nullGivenToApp(frames()).ifPresent(Unanswered::keep);
  }

  /** Passes on the answer of an absent part's shadow, which may be null or empty. */
  public static Object noteIfNothing(Object answer) {
    if (answer == null) {
      note();
    } else if (answer instanceof Object[] array && array.length == 0
        || answer instanceof Collection<?> items && items.isEmpty()) {
      givenToApp(frames(), Unanswered::meansEmpty).ifPresent(Unanswered::keep);
    }
    return answer;
  }

  /** This class got no native object to work with, and may take itself for closed. */
  public static void noteNoHandle(String owner) {
    new Unanswered(
            owner,
            root -> topOf(root, 1).anyMatch(top -> top.startsWith(owner)) && meansAbsence(root))
        .keep();
  }

  /** As {@link #note}, but the Android method that wanted the service may itself throw. */
  public static void noteAbsent(String service) {
    List<StackFrame> frames = frames();
    List<String> askers =
        frames.stream()
            .filter(frame -> frame.getClassName().startsWith("android."))
            .map(frame -> nameOf(frame.toStackTraceElement()))
            .distinct()
            .limit(MAX_ASKERS)
            .toList();
    new Unanswered(service, root -> topOf(root, 1).anyMatch(askers::contains) && meansAbsence(root))
        .keep();
    nullGivenToApp(frames).ifPresent(Unanswered::keep);
  }

  private void keep() {
    Deque<Unanswered> notes = NOTES.get();
    notes.addFirst(this);
    if (notes.size() > MAX_NOTES) {
      notes.removeLast();
    }
  }

  private static boolean meansAbsence(Throwable thrown) {
    return thrown instanceof UnsupportedOperationException
        || thrown instanceof IllegalStateException
        || thrown instanceof NullPointerException;
  }

  private static boolean meansEmpty(Throwable thrown) {
    return thrown instanceof IndexOutOfBoundsException || thrown instanceof NoSuchElementException;
  }

  private static List<StackFrame> frames() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(all -> all.limit(MAX_FRAMES).toList());
  }

  private static Optional<Unanswered> nullGivenToApp(List<StackFrame> frames) {
    return givenToApp(frames, NullPointerException.class::isInstance);
  }

  private static Optional<Unanswered> givenToApp(
      List<StackFrame> frames, Predicate<Throwable> couldFollow) {
    StackFrame api = null;
    int calls = 0;
    for (StackFrame frame : frames) {
      if (frame.getDeclaringClass().getClassLoader() instanceof AppClassLoader) {
        if (api == null
            || !(calls <= MAX_FRAMEWORK_CALLS || isLookUp(api))
            || !returnsObject(api)) {
          break;
        }
        String caller = nameOf(frame.toStackTraceElement());
        // Kotlin's null checks and the framework's put a few frames on top of the caller.
        return Optional.of(
            new Unanswered(
                nameOf(api.toStackTraceElement()),
                root ->
                    couldFollow.test(root)
                        && topOf(root, MAX_FRAMEWORK_CALLS).anyMatch(caller::equals)));
      } else if (frame.getClassName().startsWith("android.")) {
        calls += frame.getMethodName().startsWith("$$robo") ? 0 : 1;
        api = frame;
      }
    }
    return Optional.empty();
  }

  /** The same service, with each null that it returns noted. */
  public static IBinder watch(IBinder binder) {
    if (!(binder instanceof Binder local)) {
      return binder;
    }
    String descriptor = local.getInterfaceDescriptor();
    IInterface service = local.queryLocalInterface(descriptor);
    if (service == null || !Proxy.isProxyClass(service.getClass())) {
      return binder;
    }
    Binder watched = new Binder();
    Object proxy =
        BinderCall.serve(
            service.getClass().getInterfaces()[0],
            call -> {
              Object answer = call.on(service);
              // An empty list is what a phone with nothing to report would give.
              Class<?> type = call.method().getReturnType();
              if (answer == null && type == List.class) {
                return new ArrayList<>();
              } else if (answer == null && type != void.class) {
                note();
              }
              return answer;
            });
    watched.attachInterface((IInterface) proxy, descriptor);
    return watched;
  }

  /** Only a failure in the same message counts. */
  static void forget() {
    NOTES.get().clear();
  }

  /** Call this on the thread that failed. */
  static void explain(Throwable uncaught) {
    Throwable root = uncaught;
    for (int depth = 0; root.getCause() != null && depth < MAX_FRAMES; depth++) {
      root = root.getCause();
    }
    for (Unanswered note : NOTES.get()) {
      if (note.explains.test(root)) {
        try {
          root.initCause(note);
        } catch (IllegalStateException causeWasSetToNull) {
          // Then the app made this exception itself.
        }
        return;
      }
    }
  }

  private static Stream<String> topOf(Throwable failure, int frames) {
    return Arrays.stream(failure.getStackTrace())
        .dropWhile(frame -> frame.getClassName().startsWith("jdk.internal.util.Preconditions"))
        .limit(frames)
        .map(Unanswered::nameOf);
  }

  private static String nameOf(StackTraceElement frame) {
    return frame.getClassName() + "." + frame.getMethodName().replaceFirst("^\\$\\$robo.*\\$", "");
  }

  private static boolean isLookUp(StackFrame frame) {
    return frame.getMethodName().endsWith("getSystemService");
  }

  private static boolean returnsObject(StackFrame frame) {
    return !frame.getMethodType().returnType().isPrimitive();
  }
}
