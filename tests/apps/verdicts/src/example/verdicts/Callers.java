package example.verdicts;

import java.util.ArrayList;
import java.util.List;

/** One fault with two callers, and two faults with one guard. */
public class Callers extends Page {
  private final List<String> notes = new ArrayList<>();

  @Override
  void build() {
    button("Open", this::open);
    button("Print", this::print);
    button("Send", this::send);
    button("Sign", this::sign);
  }

  private void open() {
    label(first());
  }

  private void print() {
    label(first().trim());
  }

  private String first() {
    return notes.get(0);
  }

  private void send() {
    a(!notes.isEmpty(), "nothing to send");
  }

  private void sign() {
    a(getIntent().hasExtra("key"), "no key");
  }

  /** Named as R8 would name it. */
  private static void a(boolean holds, String complaint) {
    if (!holds) {
      throw new IllegalStateException(complaint);
    }
  }
}
