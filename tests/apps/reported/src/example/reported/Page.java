package example.reported;

import android.app.Activity;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.widget.ArrayAdapter;
import android.widget.BaseAdapter;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.ListView;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;

/** A column of views. A screen's subclass named Mended lacks its fault. */
abstract class Page extends Activity {
  final boolean mended = getClass().getSimpleName().equals("Mended");
  final Handler handler = new Handler(Looper.getMainLooper());
  LinearLayout column;

  abstract void build(Bundle saved);

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.setFitsSystemWindows(true);
    setContentView(column);
    build(saved);
  }

  Button button(String label, Runnable work) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> work.run());
    column.addView(button);
    return button;
  }

  TextView row(String words) {
    TextView view = new TextView(this);
    view.setText(words);
    column.addView(view, LinearLayout.LayoutParams.MATCH_PARENT, 120);
    return view;
  }

  ListView list(List<String> items) {
    ListView list = new ListView(this);
    list.setId(android.R.id.list);
    list.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, items));
    column.addView(
        list, LinearLayout.LayoutParams.MATCH_PARENT, LinearLayout.LayoutParams.MATCH_PARENT);
    return list;
  }

  static List<String> numbered(String name, int count) {
    List<String> items = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      items.add(name + " " + i);
    }
    return items;
  }

  static void changed(ListView list) {
    ((BaseAdapter) list.getAdapter()).notifyDataSetChanged();
  }
}
