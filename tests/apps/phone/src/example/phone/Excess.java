package example.phone;

import android.animation.ObjectAnimator;
import android.os.Bundle;
import android.text.SpannableString;
import android.util.Log;
import android.view.View;
import android.widget.FrameLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** Does too much of everything. */
public final class Excess extends Panel {
  private static final List<Object> HOARD = new ArrayList<>();
  private static final ThreadLocal<Object> OWN = new ThreadLocal<>();

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Log", Excess::floodLog);
    button("Hoard", Excess::hoard);
    button("Views", this::addViews);
    button("Exit elsewhere", () -> new Thread(() -> System.exit(1)).start());
    button("Leave traces", this::leaveTraces);
  }

  /** Each of these could keep the app's classes after its process has ended. */
  private void leaveTraces() {
    new SpannableString("plain").getSpans(0, 5, Excess.class);
    ObjectAnimator.ofInt(new Dial(), "level", 1).start();
    OWN.set(this);
    Logger.getGlobal().addHandler(new StreamHandler() {});
    // As Glide does: workers in a wrapper, one of which waits for garbage through any interrupt.
    ExecutorService pool = Executors.newFixedThreadPool(2, work -> new Thread(() -> work.run()));
    pool.execute(Timing::sweep);
    pool.execute(() -> {});
    note("left");
  }

  public static final class Dial {
    public void setLevel(int level) {}

    public int getLevel() {
      return 0;
    }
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
