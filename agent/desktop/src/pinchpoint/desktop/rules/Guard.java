package pinchpoint.desktop.rules;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a check that runs before some of Android's methods, whether they are real or shadowed. The
 * check is public and static, takes a {@link GuardedCall}, and throws what a phone would.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Guard {
  /** The classes that declare the methods. One that an API level lacks does no harm. */
  String[] on();

  /** Their names, with spaces between. Every overload is guarded. */
  String methods();
}
