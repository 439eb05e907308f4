package example.all;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;
import example.drawer.FloorPlan;
import example.panel.Venue;
import example.slides.Slides;

/** Opens the screen of each of the other apps. */
public class Menu extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    for (Class<?> screen : new Class<?>[] {FloorPlan.class, Venue.class, Slides.class}) {
      Button button = new Button(this);
      button.setText(screen.getSimpleName());
      button.setOnClickListener(view -> startActivity(new Intent(this, screen)));
      column.addView(button);
    }
    setContentView(column);
  }
}
