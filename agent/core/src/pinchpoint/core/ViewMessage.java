package pinchpoint.core;

import android.graphics.Rect;
import org.json.JSONException;
import org.json.JSONObject;

/** Builds a View message, leaving out whatever has its default value. */
final class ViewMessage {
  static final int MAX_TEXT_CHARS = 120;

  /** The key under which a node's message has its virtual id, until the capture takes that out. */
  static final String NODE_ID = "node_id";

  final JSONObject json = new JSONObject();

  ViewMessage(String className, Rect bounds) throws JSONException {
    json.put("class_name", className).put("bounds", rect(bounds));
  }

  static JSONObject rect(Rect bounds) throws JSONException {
    return new JSONObject()
        .put("left_px", bounds.left)
        .put("top_px", bounds.top)
        .put("right_px", bounds.right)
        .put("bottom_px", bounds.bottom);
  }

  ViewMessage text(CharSequence shown, CharSequence description) throws JSONException {
    return string("text", shown == null || shown.length() == 0 ? description : shown);
  }

  ViewMessage field(boolean editable, String inputType, CharSequence hint) throws JSONException {
    return editable ? string("input_type", inputType).string("hint", hint) : this;
  }

  ViewMessage limits(CharSequence error, int maxLength) throws JSONException {
    if (maxLength > 0) {
      json.put("max_length", maxLength);
    }
    return string("error", error);
  }

  ViewMessage string(String name, CharSequence value) throws JSONException {
    if (value != null && value.length() > 0) {
      json.put(name, Text.clip(value, MAX_TEXT_CHARS));
    }
    return this;
  }

  ViewMessage flag(String name, boolean value) throws JSONException {
    if (value) {
      json.put(name, true);
    }
    return this;
  }
}
