package example.crashes;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;

/** Does what a crash needs of another activity. */
public class Second extends Activity {
  interface Step {
    void run(Second activity) throws Exception;
  }

  static Step onCreate;
  static Step onDestroy;
  static Bundle state;

  static void open(Activity from, Step step) {
    onCreate = step;
    from.startActivity(new Intent(from, Second.class));
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    take(onCreate);
  }

  @Override
  protected void onSaveInstanceState(Bundle saved) {
    super.onSaveInstanceState(saved);
    saved.putBundle("state", state);
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    take(onDestroy);
  }

  private void take(Step step) {
    if (step != null) {
      Subject.unchecked(() -> step.run(this)).run();
    }
  }
}
