package example.latest;

import android.app.Activity;
import android.content.Intent;
import android.os.Build;
import android.os.Bundle;
import android.view.Gravity;
import android.widget.TextView;

/** An app that targets API level 36, and does nothing about insets. A tap opens a second screen. */
public class Main extends Activity {
  public static class Inner extends Main {}

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    TextView page = new TextView(this);
    page.setText(Build.VERSION.SDK_INT + (saved == null ? " new" : " restored"));
    page.setGravity(Gravity.CENTER);
    page.setOnClickListener(view -> startActivity(new Intent(this, Inner.class)));
    setContentView(page);
  }
}
