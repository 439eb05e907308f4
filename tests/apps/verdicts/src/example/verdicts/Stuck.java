package example.verdicts;

/** Never shows anything to touch. */
public class Stuck extends Page {
  @Override
  void build() {
    label("Please wait");
  }
}
