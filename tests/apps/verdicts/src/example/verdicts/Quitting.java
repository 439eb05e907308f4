package example.verdicts;

import android.os.Process;

/** Ends its process on purpose. */
public class Quitting extends Page {
  @Override
  void build() {
    button("Done", () -> System.exit(0));
    button("Finish", this::finishAndKill);
    button("Quit", () -> System.exit(1));
  }

  private void finishAndKill() {
    finishAffinity();
    Process.killProcess(Process.myPid());
  }
}
