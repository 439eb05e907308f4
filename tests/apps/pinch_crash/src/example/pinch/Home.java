package example.pinch;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;

public final class Home extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Button open = new Button(this);
    open.setText("Open photo");
    open.setOnClickListener(view -> startActivity(new Intent(this, Viewer.class)));
    LinearLayout content = new LinearLayout(this);
    content.addView(open);
    setContentView(content);
  }
}
