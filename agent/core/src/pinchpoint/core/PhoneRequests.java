package pinchpoint.core;

import android.app.Activity;
import android.content.Intent;
import java.io.IOException;
import org.json.JSONException;
import org.json.JSONObject;

/** The requests for what adb cannot do from outside an app, and the desktop device can. */
final class PhoneRequests {
  private PhoneRequests() {}

  /** Null for any other request. */
  static JSONObject answer(String name, JSONObject body, Platform platform)
      throws JSONException, IOException {
    try {
      switch (name) {
        case "probes":
          return new JSONObject().put("files", ProbeFiles.read(body.optBoolean("clear")));
        case "status":
          return platform.onMain(PhoneRequests::status);
        case "start_activity":
          return platform.onMain(() -> startActivity(body.getString("name")));
        case "hide_keyboard":
          return platform.onMain(PhoneRequests::hideKeyboard);
        default:
          return null;
      }
    } catch (AppFailure reportedByNextObserve) {
      return new JSONObject();
    }
  }

  private static JSONObject status() throws JSONException {
    Activity front = Windows.frontActivity();
    return new JSONObject()
        .put("focused", Windows.hasFocus())
        .put("typing", Keyboard.isWanted())
        .put("touch", front == null ? null : TouchProfile.read(front));
  }

  private static JSONObject hideKeyboard() {
    Keyboard.hide();
    return new JSONObject();
  }

  /** The shell may start only the activities that the app exports. */
  private static JSONObject startActivity(String name) {
    Activity front = Windows.frontActivity();
    if (front != null) {
      front.startActivity(
          new Intent(Intent.ACTION_MAIN)
              .setClassName(front, name)
              .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK | Intent.FLAG_ACTIVITY_CLEAR_TASK));
    }
    return new JSONObject();
  }
}
