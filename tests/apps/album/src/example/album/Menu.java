package example.album;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;

/** Share crashes, and About no longer opens its screen. */
public final class Menu extends Activity {
  private LinearLayout content;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    content = new LinearLayout(this);
    content.setOrientation(LinearLayout.VERTICAL);
    button("Photos", () -> startActivity(new Intent(this, Viewer.class)));
    button("Share \"\"\"\n# `all` <b>@everyone</b>", this::share);
    button("About", this::showAbout);
    setContentView(content);
  }

  private void share() {
    if (!Twin.FIXED) {
      throw new IllegalStateException("nothing is chosen");
    }
  }

  private void showAbout() {
    if (Twin.FIXED) {
      startActivity(new Intent(this, About.class));
    }
  }

  private void button(String label, Runnable action) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> action.run());
    content.addView(button);
  }
}
