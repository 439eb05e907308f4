package io.pinchpoint.doctor;

/** Is loaded only when its button is pressed, long after the hooks have been placed. */
final class Late {
  private Late() {}

  static int twice(int number) {
    return 2 * number;
  }
}
