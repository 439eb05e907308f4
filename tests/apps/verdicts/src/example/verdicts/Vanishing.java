package example.verdicts;

import android.os.Process;

/** Ends its process with no word. */
public class Vanishing extends Page {
  @Override
  void build() {
    button(
        "Sync", () -> inBackground(() -> Process.sendSignal(Process.myPid(), Process.SIGNAL_KILL)));
    button("Save", () -> System.exit(2));
  }
}
