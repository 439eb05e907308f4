package pinchpoint.desktop.rules;

import java.util.stream.Stream;
import pinchpoint.desktop.phone.Permissions;

/**
 * A call to Android that has not begun yet. The receiver, if there is one, is the first argument.
 */
public record GuardedCall(String name, Object[] arguments) {
  /** Null if no argument is of this type. */
  <T> T first(Class<T> type) {
    return Stream.of(arguments).filter(type::isInstance).map(type::cast).findFirst().orElse(null);
  }

  void require(String... anyOf) {
    Permissions.enforce(name, anyOf);
  }
}
