package example.lookalikes;

import static java.util.stream.Collectors.toList;

import android.app.Activity;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import android.widget.LinearLayout;
import android.widget.ListView;
import java.util.List;
import java.util.stream.IntStream;

/** Views that seem to handle more gestures than they do. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.addView(new Tray.Wide(this), new LinearLayout.LayoutParams(-1, 0, 1));
    column.addView(new Zoom(this), new LinearLayout.LayoutParams(-1, 0, 1));
    column.addView(new Shelf(this), new LinearLayout.LayoutParams(-1, 80));
    ListView hidden = new ListView(this);
    hidden.setId(R.id.rows);
    new Pager(hidden);
    ListView plain = new ListView(this);
    plain.setId(R.id.rows);
    List<String> rows = IntStream.range(0, 200).mapToObj(Integer::toString).collect(toList());
    plain.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, rows));
    column.addView(plain, new LinearLayout.LayoutParams(-1, 200));
    setContentView(column);
  }
}
