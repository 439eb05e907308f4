package example.drawer;

import android.app.Activity;
import android.os.Bundle;

/** A zoomable plan of a museum, with the opening hours in a drawer. */
public class FloorPlan extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.floor_plan);
  }
}
