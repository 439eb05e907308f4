package example.snooper;

final class Targets {
  static final String FILE = "";
  static final int PORT = 0;

  private Targets() {}
}
