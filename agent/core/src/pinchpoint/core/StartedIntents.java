package pinchpoint.core;

import android.content.Intent;
import android.os.Bundle;
import java.util.Arrays;
import java.util.Collections;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The last intents with which this process has started activities. Only the desktop notes any. */
public final class StartedIntents {
  private static final int MAX_INTENTS = 50;
  private static final int MAX_CHARS = 4000;
  private static final Queue<Intent> STARTED = new ConcurrentLinkedQueue<>();

  private StartedIntents() {}

  /** Its extras are left unread, since reading them runs the app's code. */
  public static void note(Intent intent) {
    STARTED.add(new Intent(intent));
    if (STARTED.size() > MAX_INTENTS) {
      STARTED.poll();
    }
  }

  public static void forgetAll() {
    STARTED.clear();
  }

  static JSONArray list() throws JSONException {
    JSONArray all = new JSONArray();
    for (Intent each : STARTED) {
      Object offered =
          Intent.ACTION_CHOOSER.equals(each.getAction()) ? extra(each, Intent.EXTRA_INTENT) : null;
      all.put(describe(offered instanceof Intent ? (Intent) offered : each));
    }
    return all;
  }

  private static JSONObject describe(Intent intent) throws JSONException {
    JSONArray extras = new JSONArray();
    for (String key : keysOf(intent)) {
      extras.put(new JSONObject().put("key", clip(key)).put("value", clip(extra(intent, key))));
    }
    JSONArray categories = new JSONArray();
    if (intent.getCategories() != null) {
      intent.getCategories().forEach(each -> categories.put(clip(each)));
    }
    JSONObject described =
        new JSONObject()
            .put("action", clip(intent.getAction()))
            .put("categories", categories)
            .put("data", clip(intent.getDataString()))
            .put("type", clip(intent.getType()))
            .put("extras", extras);
    String activity = intent.getComponent() == null ? "" : intent.getComponent().getClassName();
    return new JSONObject().put("target", clip(activity)).put("intent", described);
  }

  private static Iterable<String> keysOf(Intent intent) {
    try {
      Bundle extras = intent.getExtras();
      return extras == null ? Collections.emptySet() : new TreeSet<>(extras.keySet());
    } catch (RuntimeException unreadable) {
      return Collections.emptySet();
    }
  }

  @SuppressWarnings("deprecation") // Nothing else reads a value of any type.
  private static Object extra(Intent intent, String key) {
    try {
      Bundle extras = intent.getExtras();
      extras.setClassLoader(Agent.appLoader());
      Object value = extras.get(key);
      return value instanceof Intent || value == null ? value : textOf(value);
    } catch (RuntimeException unreadable) {
      return null;
    }
  }

  private static String textOf(Object value) {
    return value instanceof Object[] ? Arrays.toString((Object[]) value) : value.toString();
  }

  private static String clip(Object value) {
    return Text.clip(value == null ? null : value.toString(), MAX_CHARS);
  }
}
