package example.reported;

import android.os.Bundle;

/** Each fault has a screen of its own, which a run names as its start. */
public final class Main extends Page {
  @Override
  void build(Bundle saved) {
    row("Start one of the other activities");
  }
}
