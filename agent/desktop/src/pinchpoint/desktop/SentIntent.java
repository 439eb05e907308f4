package pinchpoint.desktop;

import android.content.ClipData;
import android.content.ComponentName;
import android.content.Intent;
import android.net.Uri;
import java.util.ArrayList;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONObject;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.phone.Picker;

/** An Intent message, as another app would send it to one of this app's activities. */
final class SentIntent {
  private final String activity;
  private final JSONObject message;

  /** With no message, it is the launcher that sends. */
  SentIntent(String activity, JSONObject message) {
    this.activity = activity;
    this.message = message;
  }

  boolean isLaunchers() {
    return message == null;
  }

  /** Enough of it to find its activity by. */
  Intent bare() {
    return new Intent()
        .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK)
        .setComponent(new ComponentName(RuntimeEnvironment.getApplication(), activity));
  }

  /** Null if it carries a file, and the phone has none of its type. The app must have started. */
  Intent whole() {
    if (isLaunchers()) {
      return bare().setAction(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER);
    }
    String data = textOf("data");
    Intent intent =
        bare()
            .setAction(textOf("action"))
            .setDataAndType(data == null ? null : Uri.parse(data), textOf("type"))
            .addFlags(message.optBoolean("clears_task") ? Intent.FLAG_ACTIVITY_CLEAR_TASK : 0);
    JSONArray categories = message.optJSONArray("categories");
    for (int i = 0; categories != null && i < categories.length(); i++) {
      intent.addCategory(categories.optString(i));
    }
    JSONArray extras = message.optJSONArray("extras");
    for (int i = 0; extras != null && i < extras.length(); i++) {
      put(extras.optJSONObject(i), intent);
    }
    return textOf("file") == null ? intent : withFile(textOf("file"), intent);
  }

  private static void put(JSONObject extra, Intent into) {
    String key = extra.optString("key");
    String value = extra.optString("value");
    switch (extra.optString("type")) {
      case "int" -> into.putExtra(key, Integer.parseInt(value));
      case "long" -> into.putExtra(key, Long.parseLong(value));
      case "float" -> into.putExtra(key, Float.parseFloat(value));
      case "double" -> into.putExtra(key, Double.parseDouble(value));
      case "boolean" -> into.putExtra(key, Boolean.parseBoolean(value));
      default -> into.putExtra(key, value);
    }
  }

  private static Intent withFile(String place, Intent intent) {
    List<Uri> files = Picker.share(intent.getType(), place.equals("streams"));
    if (files.isEmpty()) {
      return null;
    }
    intent.addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION);
    if (place.equals("data")) {
      return intent.setDataAndType(files.get(0), intent.getType());
    }
    ClipData all = ClipData.newRawUri(null, files.get(0));
    files.stream().skip(1).map(ClipData.Item::new).forEach(all::addItem);
    intent.setClipData(all);
    return place.equals("stream")
        ? intent.putExtra(Intent.EXTRA_STREAM, files.get(0))
        : intent.putParcelableArrayListExtra(Intent.EXTRA_STREAM, new ArrayList<>(files));
  }

  private String textOf(String name) {
    return message.optString(name).isEmpty() ? null : message.optString(name);
  }
}
