package example.journal;

import android.os.Bundle;
import android.text.InputType;
import android.widget.EditText;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

public final class Editor extends Page {
  static Set<String> titles(Page page) {
    return new TreeSet<>(page.stored().getStringSet("titles", Collections.emptySet()));
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    clear();
    EditText title = field("Title", InputType.TYPE_CLASS_TEXT);
    button(
        "Save",
        () -> {
          Set<String> all = titles(this);
          if (title.length() > 0 && all.add(title.getText().toString())) {
            stored().edit().putStringSet("titles", all).apply();
            finish();
          }
        });
  }
}
