package pinchpoint.desktop.shadows;

import java.util.List;
import java.util.Set;

/** Where we depart from Robolectric's shadows, subject by subject. */
public final class Shadows {
  /**
   * @param ours shadows that take the place of Robolectric's
   * @param off Robolectric's shadows, or single methods of them, that give way to Android's own
   *     code. They are named without the prefix "Shadow".
   */
  record Choice(List<Class<?>> ours, Set<String> off) {}

  private static final List<Choice> CHOICES =
      List.of(ForComponents.CHOICE, ForRuntime.CHOICE, ForServices.CHOICE, ForViews.CHOICE);

  private Shadows() {}

  public static Class<?>[] all() {
    return CHOICES.stream().flatMap(choice -> choice.ours().stream()).toArray(Class<?>[]::new);
  }

  public static List<String> off() {
    return CHOICES.stream().flatMap(choice -> choice.off().stream()).toList();
  }
}
