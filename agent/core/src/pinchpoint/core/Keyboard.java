package pinchpoint.core;

import android.text.InputType;
import android.view.KeyEvent;
import android.view.View;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.view.inputmethod.InputMethodManager;

/** Types as a soft keyboard does, through the focused view's InputConnection. Main thread only. */
final class Keyboard {
  private static final int WHOLE_FIELD = 1 << 20;

  private Keyboard() {}

  /** Replaces the field's text, and then perhaps presses its action key. */
  static void type(String text, boolean submit) {
    View root = Windows.focusable();
    View field = root == null ? null : root.findFocus();
    EditorInfo editor = new EditorInfo();
    InputConnection connection = field == null ? null : field.onCreateInputConnection(editor);
    if (connection == null) {
      return;
    }
    connection.beginBatchEdit();
    connection.deleteSurroundingText(WHOLE_FIELD, WHOLE_FIELD);
    connection.commitText(text, 1);
    connection.endBatchEdit();
    if (submit && (editor.imeOptions & EditorInfo.IME_FLAG_NO_ENTER_ACTION) == 0) {
      connection.performEditorAction(editor.imeOptions & EditorInfo.IME_MASK_ACTION);
    } else if (submit) {
      Hidden.dispatchInput(root, new KeyEvent(KeyEvent.ACTION_DOWN, KeyEvent.KEYCODE_ENTER));
      Hidden.dispatchInput(root, new KeyEvent(KeyEvent.ACTION_UP, KeyEvent.KEYCODE_ENTER));
    }
  }

  /** Whether a view that takes text has the focus. */
  static boolean isWanted() {
    View root = Windows.focusable();
    View field = root == null ? null : root.findFocus();
    return field != null && field.onCheckIsTextEditor();
  }

  /** Closes the phone's own keyboard. Unlike Back, this leaves the field its focus. */
  static void hide() {
    View root = Windows.focusable();
    if (root != null) {
      root.getContext()
          .getSystemService(InputMethodManager.class)
          .hideSoftInputFromWindow(root.getWindowToken(), 0);
    }
  }

  /** The keyboard that a field asks for, as the wire names it. */
  static String nameOf(int inputType) {
    int variation = inputType & InputType.TYPE_MASK_VARIATION;
    switch (inputType & InputType.TYPE_MASK_CLASS) {
      case InputType.TYPE_CLASS_NUMBER:
        return "number";
      case InputType.TYPE_CLASS_PHONE:
        return "phone";
      case InputType.TYPE_CLASS_DATETIME:
        return variation == InputType.TYPE_DATETIME_VARIATION_TIME ? "time" : "date";
      default:
        break;
    }
    switch (variation) {
      case InputType.TYPE_TEXT_VARIATION_EMAIL_ADDRESS:
      case InputType.TYPE_TEXT_VARIATION_WEB_EMAIL_ADDRESS:
        return "email";
      case InputType.TYPE_TEXT_VARIATION_PASSWORD:
      case InputType.TYPE_TEXT_VARIATION_VISIBLE_PASSWORD:
      case InputType.TYPE_TEXT_VARIATION_WEB_PASSWORD:
        return "password";
      case InputType.TYPE_TEXT_VARIATION_URI:
        return "url";
      default:
        return "text";
    }
  }
}
