package example.phone;

import android.os.Bundle;
import android.util.Log;
import android.view.View;
import android.widget.FrameLayout;
import java.util.ArrayList;
import java.util.List;

/** Does too much of everything. */
public final class Excess extends Panel {
  private static final List<Object> HOARD = new ArrayList<>();

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Log", Excess::floodLog);
    button("Hoard", Excess::hoard);
    button("Views", this::addViews);
    button("Exit elsewhere", () -> new Thread(() -> System.exit(1)).start());
  }

  private static void floodLog() {
    String line = new String(new char[2000]).replace('\0', 'x');
    for (int i = 0; i < 10_000; i++) {
      Log.e("flood", line);
      System.out.println(line);
    }
    note("logged");
  }

  private static void hoard() {
    while (true) {
      HOARD.add(new long[1 << 15]);
    }
  }

  private void addViews() {
    FrameLayout pile = new FrameLayout(this);
    for (int i = 0; i < 50_000; i++) {
      pile.addView(new View(this), 10, 10);
    }
    add(pile, 100);
  }
}
