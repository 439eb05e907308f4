package io.pinchpoint.doctor;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.Intent;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.net.Uri;
import android.os.Bundle;
import android.text.InputType;
import android.view.DragEvent;
import android.view.View;
import android.view.inputmethod.EditorInfo;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.Arrays;

/** Shows the last thing that it has seen, and its {@link Facts}. It uses Android's own ids. */
public final class Main extends Activity {
  private LinearLayout column;
  private TextView note;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.setOnDragListener(this::onDrag);
    note = add(new TextView(this), android.R.id.summary);
    note.setText("ready");
    add(new TextView(this), android.R.id.title).setText(Facts.of(this, saved != null));
    addField();
    addButton("Dialog", android.R.id.button1).setOnClickListener(view -> showDialog());
    addButton("Crash", android.R.id.button2).setOnClickListener(view -> crash());
    addButton("Keep", android.R.id.button3).setOnClickListener(view -> keep());
    addButton("Card", android.R.id.icon)
        .setOnLongClickListener(
            view -> view.startDragAndDrop(null, new View.DragShadowBuilder(view), null, 0));
    add(new Pad(this, note::setText), android.R.id.custom)
        .setLayoutParams(new LinearLayout.LayoutParams(-1, 0, 1));
    setContentView(column);
  }

  private void keep() {
    Facts.keepSomething(this);
    Intent opening = new Intent(Intent.ACTION_VIEW, Uri.parse("doctor:shortcut"), this, Main.class);
    ShortcutInfo shortcut =
        new ShortcutInfo.Builder(this, "kept").setShortLabel("Kept").setIntent(opening).build();
    getSystemService(ShortcutManager.class).setDynamicShortcuts(Arrays.asList(shortcut));
    note.setText("kept " + Late.twice(21));
  }

  private void addField() {
    EditText field = add(new EditText(this), android.R.id.edit);
    field.setInputType(InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_FLAG_NO_SUGGESTIONS);
    field.setImeOptions(EditorInfo.IME_ACTION_DONE);
    field.setText("old");
    field.setOnEditorActionListener(
        (view, action, key) -> {
          note.setText(view.getText().toString());
          return false; // So that the keyboard closes.
        });
  }

  private Button addButton(String label, int id) {
    Button button = add(new Button(this), id);
    button.setText(label);
    return button;
  }

  private <T extends View> T add(T view, int id) {
    view.setId(id);
    column.addView(view);
    return view;
  }

  private boolean onDrag(View view, DragEvent event) {
    if (event.getAction() == DragEvent.ACTION_DROP) {
      note.setText("dropped");
    }
    return true;
  }

  private void showDialog() {
    new AlertDialog.Builder(this)
        .setMessage("Back closes this.")
        .setOnCancelListener(dialog -> note.setText("cancelled"))
        .show();
  }

  private static void crash() {
    throw new IllegalStateException("the doctor's test", new ArithmeticException("on purpose"));
  }
}
