package example.album;

/** The app is built twice. In its twin this is true, and every fault is mended. */
final class Twin {
  static final boolean FIXED = false;

  private Twin() {}
}
