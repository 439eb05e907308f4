package example.glitches;

/** The app is built twice. In its twin this is true, and every glitch is mended. */
final class Twin {
  static final boolean FIXED = false;

  private Twin() {}
}
