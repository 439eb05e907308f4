package pinchpoint.desktop.platform;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which of the JDK's classes this level of Android has too. */
public final class CoreClasses {
  /** The JVM's own calls go through the first, and Android has the others without listing them. */
  private static final List<String> UNLISTED =
      List.of("java.lang.invoke.", "java.time.zone.", "sun.misc.Unsafe", "sun.reflect.");

  private static final Map<String, Integer> LEVELS = new HashMap<>();

  /** The list knows nothing of later levels. */
  private static final int NEWEST_LEVEL = read();

  private CoreClasses() {}

  /** Whether it is in the public API of this level. */
  public static boolean isListed(String name) {
    Integer level = LEVELS.get(name);
    return level != null && ApiLevel.isAtLeast(level);
  }

  /** For a class of the JDK's. Android may have any that is not public there. */
  static boolean isMissing(Class<?> type) {
    String name = type.getName();
    String inPackage = type.getPackageName();
    // A Java agent, such as JaCoCo's, puts a class there for the code that it has changed.
    boolean isAnAgents = type.getSimpleName().startsWith("$");
    if (isAnAgents || isListed(name) || UNLISTED.stream().anyMatch(name::startsWith)) {
      return false;
    } else if (ApiLevel.isAtLeast(NEWEST_LEVEL + 1)
        && type.getModule() == Object.class.getModule()) {
      return false;
    }
    return type.getModule().isExported(inPackage) && isPublic(type);
  }

  private static boolean isPublic(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return Modifier.isPublic(type.getModifiers()) && (outer == null || isPublic(outer));
  }

  private static int read() {
    try (InputStream file = CoreClasses.class.getResourceAsStream("core-classes.txt")) {
      for (String line : new String(file.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        int space = line.indexOf(' ');
        LEVELS.put(line.substring(0, space), Integer.valueOf(line.substring(space + 1)));
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    return LEVELS.values().stream().max(Integer::compare).orElseThrow();
  }
}
