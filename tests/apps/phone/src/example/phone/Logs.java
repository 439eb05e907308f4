package example.phone;

import android.os.Bundle;
import android.util.Log;
import java.util.logging.Logger;

/** Writes to the log in the usual ways. */
public class Logs extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Log.v("Logs", "created");
    button("Levels", this::levels);
    button("Print", this::print);
    button("Flood", this::flood);
    button("Null", () -> Log.d("Logs", new IllegalStateException().getMessage()));
    button("Die", this::die);
  }

  private void levels() {
    Log.d("Logs", "two\nlines");
    Log.w(null, "no tag");
    Log.e("Logs", "failed", new IllegalStateException("the cause"));
    Log.wtf("Logs", "survived");
  }

  private void print() {
    System.out.println("gr\u00fc\u00dfe \ud83d");
    new Thread(() -> new IllegalStateException("printed").printStackTrace()).start();
    Logger.getLogger("example.Logs").warning("from a logger");
  }

  private void flood() {
    for (int i = 1; i <= 2000; i++) {
      Log.i("Logs", "line " + i);
    }
  }

  private void die() {
    Log.i("Logs", "last <b>words</b> \u001b[2J");
    throw new IllegalStateException("died");
  }
}
