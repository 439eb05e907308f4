package pinchpoint.desktop.process;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes what only the desktop has out of the stacks that an app prints. */
final class PrintedStacks {
  private static final String FRAME = "\tat ";
  private static final Pattern LOADER_OR_SHADOWED =
      Pattern.compile("(?<=^\tat )[\\w.]+//?|\\$\\$robo\\$\\$\\w+\\$");

  // The last is the call that leads into a shadowed method. It has no line.
  private static final Pattern OURS =
      Pattern.compile(
          "\tat ((pinchpoint|org\\.robolectric|java\\.lang\\.invoke|jdk\\.internal\\.reflect)\\..*"
              + "|(com\\.)?android\\..*\\.java\\))");

  private PrintedStacks() {}

  /** Null if nothing is left. */
  static String tidy(String text) {
    if (!text.contains(FRAME)) {
      return text;
    }
    String left =
        text.lines()
            .map(line -> LOADER_OR_SHADOWED.matcher(line).replaceAll(""))
            .filter(line -> !OURS.matcher(line).matches())
            .collect(Collectors.joining("\n"));
    return left.isEmpty() ? null : left;
  }
}
