package example.postcards;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;

/** Its labels and its exception try to get out of whatever file or terminal shows them. */
public final class Inbox extends Activity {
  private static final String[] LABELS = {
    "</script><img src=x onerror=alert(1)>",
    "=HYPERLINK(\"x\") {{7*7}} [red]",
    "\033[2J\007\0\u202ebell\r\n9. forged",
    "../../up\\..\\out ]]> $(id)",
  };

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout content = new LinearLayout(this);
    content.setOrientation(LinearLayout.VERTICAL);
    for (String label : LABELS) {
      Button button = new Button(this);
      button.setAllCaps(false);
      button.setText(label);
      button.setOnClickListener(
          view -> {
            throw new IllegalArgumentException(String.join(" ", LABELS) + "\ud800\uffff");
          });
      content.addView(button);
    }
    setContentView(content);
  }
}
