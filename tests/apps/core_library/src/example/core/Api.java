package example.core;

import android.os.Build;
import android.os.Looper;
import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.ListIterator;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** What the core library has and lacks. Calls that Java 8 cannot compile are in smali/. */
@SuppressWarnings("deprecation")
public class Api extends Checks {
  @Override
  void check() {
    since(35, "c[a, b]", NoSuchMethodError.class, "removeLast");
    since(35, "c", NoSuchMethodError.class, "inherited");
    since(35, "own", NoSuchMethodError.class, "overridden");
    since(35, "[c, b, a, z]", NoSuchMethodError.class, "reversed");
    since(35, "{b=b, a=a}a=a", NoSuchMethodError.class, "putFirst");
    since(35, "a", NoSuchMethodError.class, "sequenced");
    since(35, "3", NoSuchMethodError.class, "clamp");
    since(33, "aa", NoSuchMethodError.class, "repeat");
    since(33, "2", NoSuchFieldError.class, "two");
    since(36, "de", NoSuchMethodError.class, "locale");
    if (Build.VERSION.SDK_INT <= 35) {
      fails(NoSuchMethodError.class, () -> newer("module").call());
    }

    fails(NoClassDefFoundError.class, () -> new java.awt.Point());
    fails(NoClassDefFoundError.class, () -> new javax.naming.CompositeName());
    fails(ClassNotFoundException.class, () -> Class.forName("javax.xml.stream.XMLInputFactory"));
    fails(ClassNotFoundException.class, () -> Class.forName("com.google.common.base.Optional"));
    fails(ClassNotFoundException.class, () -> Class.forName("example.core.Orphan"));
    fails(UnsupportedOperationException.class, () -> new Thread().stop());
    gives("bundled", () -> Class.forName("javax.script.Bindings").getField("ORIGIN").get(null));
    gives(true, () -> Class.forName("sun.misc.Unsafe") != null);
    gives("passed over", Api::throwPastLaterException);
    gives(getCacheDir(), () -> File.createTempFile("new", null).getParentFile());
    gives(getCacheDir(), () -> Files.createTempDirectory(null).getParent());
    gives(true, Api::finalizes);
    gives("year", () -> opened(LocalDate.class, "year"));
    gives("[a, b]", () -> removedInLoop("c"));
    fails(ConcurrentModificationException.class, () -> removedInLoop("b"));
    gives("[a, +, c, +]", Api::editedByIterator);
    interruptLooper();
  }

  private static List<String> removedInLoop(String unwanted) {
    List<String> letters = new ArrayList<>(Arrays.asList("a", "b", "c"));
    for (String each : letters) {
      if (each.equals(unwanted)) {
        letters.remove(each);
      }
    }
    return letters;
  }

  private static List<String> editedByIterator() {
    List<String> letters = new ArrayList<>(Arrays.asList("a", "b", "c"));
    for (ListIterator<String> each = letters.listIterator(); each.hasNext(); ) {
      if (each.next().equals("b")) {
        each.remove();
      } else {
        each.add("+");
      }
    }
    return letters;
  }

  private static void interruptLooper() {
    new Thread(
            () -> {
              Looper.prepare();
              Thread.currentThread().interrupt();
              Looper.loop();
            })
        .start();
  }

  private void since(int level, String value, Class<? extends Error> missing, String method) {
    if (Build.VERSION.SDK_INT >= level) {
      gives(value, newer(method));
    } else {
      fails(missing, () -> newer(method).call());
    }
  }

  /** That class also has a method whose parameter's type is missing. */
  private static Callable<Object> newer(String method) {
    return () -> {
      try {
        return Class.forName("example.core.Newer").getMethod(method).invoke(null);
      } catch (InvocationTargetException wrapper) {
        if (wrapper.getCause() instanceof Error) {
          throw (Error) wrapper.getCause();
        }
        return wrapper.getCause();
      }
    };
  }

  /** Through a method of its own, since D8 would add a stand-in for the exception. */
  private static Object throwPastLaterException() throws Exception {
    Object thrown = newer("pastLater").call();
    return thrown instanceof ArithmeticException ? "passed over" : thrown;
  }

  /** The finalizer's own thread may still be at work on the last one. */
  private static boolean finalizes() {
    AtomicInteger left = new AtomicInteger(1000);
    for (int i = 0; i < 1000; i++) {
      new Object() {
        @Override
        protected void finalize() {
          left.decrementAndGet();
        }
      }.hashCode();
    }
    System.gc();
    System.runFinalization();
    return left.get() <= 2;
  }

  private static String opened(Class<?> owner, String name) throws NoSuchFieldException {
    owner.getDeclaredField(name).setAccessible(true);
    return name;
  }
}
