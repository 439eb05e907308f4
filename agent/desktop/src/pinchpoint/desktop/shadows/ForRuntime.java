package pinchpoint.desktop.shadows;

import java.util.List;
import java.util.Set;

/** Clocks, threads, resources and the log. */
final class ForRuntime {
  static final Shadows.Choice CHOICE =
      new Shadows.Choice(
          List.of(
              ConditionVariableShadow.class,
              MessageQueueShadow.class,
              LogShadow.class,
              SystemClockShadow.class,
              ThemeShadow.class),
          Set.of(
              // These work as they are.
              "CountDownTimer", "Log"));

  private ForRuntime() {}
}
