package pinchpoint.weaver.translate;

import java.util.Objects;

/**
 * What a register holds, as far as it decides the choice of a JVM instruction.
 *
 * @param literal its bits, if they are the same on every path
 * @param array its type, if it is an array whose innermost elements are primitive
 */
record Content(boolean isReference, Long literal, String array) {
  static final Content NOT_A_REFERENCE = new Content(false, null, null);
  static final Content REFERENCE = new Content(true, null, null);

  static Content ofLiteral(long bits) {
    return new Content(false, bits, null);
  }

  static Content ofType(String type) {
    if (type.charAt(0) == '[' && !type.endsWith(";")) {
      return new Content(true, null, type);
    }
    return Kind.of(type) == Kind.REFERENCE ? REFERENCE : NOT_A_REFERENCE;
  }

  /** Zero is also null. */
  boolean isZero() {
    return literal != null && literal == 0;
  }

  /** What the register holds where two paths meet. Returns this very object if that is enough. */
  Content merge(Content other) {
    if (this == other || this == NOT_A_REFERENCE || isReference && other.isZero()) {
      return this;
    } else if (Objects.equals(literal, other.literal)
        && Objects.equals(array, other.array)
        && isReference == other.isReference) {
      return this;
    } else if (isZero() && other.isReference) {
      return other;
    }
    return isReference && other.isReference ? REFERENCE : NOT_A_REFERENCE;
  }
}
