package example.verdicts;

import android.content.Intent;

/** Leads to a screen that the desktop cannot run. */
public class Welcome extends Page {
  public static class Game extends Page {
    @Override
    void build() {
      System.loadLibrary("game");
    }
  }

  @Override
  void build() {
    button("Play", () -> startActivity(new Intent(this, Game.class)));
  }
}
