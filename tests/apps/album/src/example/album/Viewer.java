package example.album;

import android.app.Activity;
import android.os.Bundle;

public final class Viewer extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(new Photo(this));
  }
}
