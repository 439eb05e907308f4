package example.art;

/** A class that the app first uses after the hooks were placed. */
final class Late {
  static final String MARK = "example.late";

  static {
    System.setProperty(MARK, String.valueOf(twice(new Late().plusOne(0))));
  }

  static int twice(int number) {
    return 2 * number;
  }

  int plusOne(int number) {
    return number + 1;
  }
}
