package example.workbench;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import android.widget.ArrayAdapter;
import android.widget.Button;
import android.widget.CheckBox;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.ListView;
import android.widget.SeekBar;
import android.widget.TextView;
import android.widget.Toast;

/** One of each thing that a test asserts on. */
public class Controls extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.setFocusableInTouchMode(true);
    TextView status = new TextView(this);
    status.setId(android.R.id.message);
    status.setText(getResources().getConfiguration().getLocales().get(0).getLanguage());
    CheckBox box = new CheckBox(this);
    box.setText("Loud");
    EditText name = new EditText(this);
    name.setHint("Name");
    LinearLayout kind = new LinearLayout(this);
    kind.setContentDescription("Kind buttons");
    add(
        kind,
        "Greet",
        () -> Toast.makeText(this, "Hello " + name.getText(), Toast.LENGTH_SHORT).show());
    add(kind, "Share", this::share);
    add(kind, "Load", () -> status.postDelayed(() -> status.setText("Loaded"), 8000));
    add(kind, "Go", () -> startActivity(new Intent(this, Touches.class)));
    LinearLayout cruel = new LinearLayout(this);
    cruel.setContentDescription("Cruel buttons");
    add(cruel, "Go", Controls::explode);
    add(cruel, "Fuse", () -> status.postDelayed(Controls::explode, 10_000));
    ArrayAdapter<String> rows = new ArrayAdapter<>(this, android.R.layout.simple_list_item_1);
    for (int i = 1; i <= 60; i++) {
      rows.add("Row " + i);
    }
    ListView list = new ListView(this);
    list.setId(android.R.id.list);
    list.setAdapter(rows);
    list.setChoiceMode(ListView.CHOICE_MODE_SINGLE);
    for (View each : new View[] {status, box, name, new SeekBar(this), kind, cruel, list}) {
      column.addView(each);
    }
    setContentView(column);
  }

  private void add(LinearLayout row, String label, Runnable work) {
    Button button = new Button(this);
    button.setText(label);
    button.setOnClickListener(view -> work.run());
    row.addView(button);
  }

  private void share() {
    Intent note = new Intent(Intent.ACTION_SEND).setType("text/plain");
    startActivity(Intent.createChooser(note.putExtra(Intent.EXTRA_TEXT, "A note"), null));
  }

  private static void explode() {
    throw new IllegalStateException("boom");
  }
}
