package pinchpoint.core;

import android.text.method.PasswordTransformationMethod;
import android.view.View;
import android.view.ViewGroup;
import android.webkit.WebView;
import android.widget.EditText;
import android.widget.ImageView;
import android.widget.ProgressBar;
import android.widget.TextView;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * What a picture of the screen would show and its View messages do not, so that the host can tell
 * whether a secret is in sight. Main thread only.
 */
final class OtherText {
  private static final int MAX_CHARS = 32_000;

  private final JSONArray texts = new JSONArray();
  private int room = MAX_CHARS;
  private boolean unread;

  /** Reads every visible window, including toasts and what lies under a dialog. */
  void readWindows(List<View> listedRoots) {
    for (View root : Windows.visible()) {
      read(root, listedRoots.contains(root));
    }
  }

  /** Notes text of which a View message has only the start. */
  void addIfClipped(CharSequence text) {
    if (text != null && text.length() > ViewMessage.MAX_TEXT_CHARS) {
      add(text);
    }
  }

  void noteUnread() {
    unread = true;
  }

  JSONObject putInto(JSONObject screen) throws JSONException {
    return screen.put("other_text", texts).put("has_unread_text", unread);
  }

  private void read(View view, boolean listed) {
    if (view.getVisibility() != View.VISIBLE) {
      return;
    }
    if (view instanceof TextView) {
      readLabel((TextView) view, listed);
    } else if (view instanceof WebView || !listed && VirtualNodes.isHost(view)) {
      unread = true;
    } else if (view instanceof ViewGroup) {
      for (int i = 0; i < ((ViewGroup) view).getChildCount(); i++) {
        read(((ViewGroup) view).getChildAt(i), listed);
      }
    } else if (!(view instanceof ImageView || view instanceof ProgressBar)) {
      // It paints itself, and may paint text.
      unread |= AppClass.isApp(view.getClass()) && view.getWidth() > 0 && view.getHeight() > 0;
    }
  }

  private void readLabel(TextView label, boolean listed) {
    boolean isDots = label.getTransformationMethod() instanceof PasswordTransformationMethod;
    boolean isPassword = Keyboard.nameOf(label.getInputType()).equals("password");
    if (!isDots && (!listed || isPassword)) {
      add(label.getText());
    } else if (!isDots) {
      addIfClipped(label.getText());
    }
    if (listed && label instanceof EditText) {
      addIfClipped(label.getHint());
    } else {
      add(label.getHint());
    }
  }

  private void add(CharSequence text) {
    if (text == null || text.length() == 0) {
      return;
    }
    if (text.length() > room) {
      unread = true;
      return;
    }
    room -= text.length();
    texts.put(Text.clip(text, text.length()));
  }
}
