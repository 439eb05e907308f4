package example.glitches;

/** What {@link TwoScreens} opens. */
public final class Details extends Page {
  @Override
  void build() {
    text("Details");
  }
}
