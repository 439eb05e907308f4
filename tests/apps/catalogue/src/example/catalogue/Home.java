package example.catalogue;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.ScrollView;
import android.widget.TextView;

/** Its one button is on screen only if the screen is tall. */
public final class Home extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    TextView introduction = new TextView(this);
    introduction.setHeight(1300);
    Button open = new Button(this);
    open.setText("Open map");
    open.setOnClickListener(
        view -> startActivity(new Intent(this, Detail.class).putExtra("title", "Map")));
    LinearLayout content = new LinearLayout(this);
    content.setOrientation(LinearLayout.VERTICAL);
    content.addView(introduction);
    content.addView(open);
    ScrollView scroller = new ScrollView(this);
    scroller.addView(content);
    setContentView(scroller);
  }
}
