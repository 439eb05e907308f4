package example.corpus;

/** The corpus is built twice. In its twin this is true, and every bug is mended. */
final class Twin {
  static final boolean FIXED = false;

  private Twin() {}
}
