package example.reflective;

import android.app.Activity;
import android.os.Bundle;

public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(new Board(this));
  }
}
