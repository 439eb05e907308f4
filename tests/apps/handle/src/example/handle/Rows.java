package example.handle;

import android.app.Activity;
import android.content.Context;
import android.os.Bundle;
import android.view.MotionEvent;
import android.widget.ArrayAdapter;
import android.widget.ListView;

/** A list that only looks at touches. Its rows are tapped as in any list. */
public final class Rows extends Activity {
  static final class Onlooker extends ListView {
    int events;

    Onlooker(Context context) {
      super(context);
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
      events++;
      return super.onTouchEvent(event);
    }
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    ListView list = new Onlooker(this);
    String[] rows = {"Row"};
    list.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, rows));
    list.setOnItemClickListener((parent, row, at, id) -> setTitle("Tapped"));
    setContentView(list);
  }
}
