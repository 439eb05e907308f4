package example.shapes.builtin;

import android.app.Activity;
import android.os.Bundle;
import android.widget.AbsListView;
import android.widget.ListView;
import example.shapes.R;

// gestures: long_click
/** A long click starts selecting rows. */
public final class ModalChoice extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.stock);
    this.<ListView>findViewById(R.id.rows).setChoiceMode(AbsListView.CHOICE_MODE_MULTIPLE_MODAL);
  }
}
