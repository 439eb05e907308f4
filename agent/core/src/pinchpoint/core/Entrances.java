package pinchpoint.core;

import android.app.Activity;
import android.app.Notification;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.app.RemoteInput;
import android.content.ActivityNotFoundException;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.os.Build;
import android.os.Bundle;
import android.service.notification.StatusBarNotification;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The app's notifications and shortcuts, by which a user can come in. Main thread only. */
final class Entrances {
  private static final String REPLY = "Sample text";
  private static final int MAX_OF_A_KIND = 20;

  private Entrances() {}

  static JSONArray list(Activity front) throws JSONException {
    JSONArray all = new JSONArray();
    for (String kind : new String[] {"notification", "shortcut"}) {
      for (String name : named(kind, front).keySet()) {
        all.put(new JSONObject().put("kind", kind).put("name", name));
      }
    }
    return all;
  }

  /** Does nothing if it has gone. */
  static void enter(String kind, String name) {
    Activity front = Windows.frontActivity();
    Runnable way = front == null ? null : named(kind, front).get(name);
    if (way != null) {
      way.run();
    }
  }

  private static Map<String, Runnable> named(String kind, Activity front) {
    // The Application itself may override how services are found.
    Context app = front.getApplication().getBaseContext();
    Map<String, Runnable> ways = new LinkedHashMap<>();
    if (kind.equals("notification") && Build.VERSION.SDK_INT >= 23) {
      NotificationManager manager = app.getSystemService(NotificationManager.class);
      for (StatusBarNotification each : manager.getActiveNotifications()) {
        addNotification(each, app, ways);
      }
    } else if (kind.equals("shortcut") && Build.VERSION.SDK_INT >= 25) {
      for (ShortcutInfo each : shortcutsOf(app)) {
        if (each.isEnabled() && each.getIntents() != null) {
          add(each.getShortLabel(), () -> open(each, app), ways);
        }
      }
    }
    return ways;
  }

  private static void addNotification(
      StatusBarNotification posted, Context app, Map<String, Runnable> ways) {
    Notification shown = posted.getNotification();
    if (shown.contentIntent != null) {
      add(
          shown.extras.getCharSequence(Notification.EXTRA_TITLE),
          () -> {
            send(shown.contentIntent, null, app);
            if ((shown.flags & Notification.FLAG_AUTO_CANCEL) != 0) {
              app.getSystemService(NotificationManager.class)
                  .cancel(posted.getTag(), posted.getId());
            }
          },
          ways);
    }
    for (int i = 0; shown.actions != null && i < shown.actions.length; i++) {
      Notification.Action action = shown.actions[i];
      if (action.actionIntent != null) {
        add(action.title, () -> send(action.actionIntent, replyTo(action), app), ways);
      }
    }
  }

  /** Numbers are left out of the name, since counts and times keep changing. */
  private static void add(CharSequence label, Runnable way, Map<String, Runnable> ways) {
    String name = label == null ? "" : Text.clip(label, ViewMessage.MAX_TEXT_CHARS);
    name = name.replaceAll("[0-9]+", "#");
    if (ways.size() < MAX_OF_A_KIND && !ways.containsKey(name)) {
      ways.put(name, way);
    }
  }

  private static Intent replyTo(Notification.Action action) {
    RemoteInput[] fields = action.getRemoteInputs();
    if (fields == null) {
      return null;
    }
    Bundle typed = new Bundle();
    for (RemoteInput each : fields) {
      typed.putCharSequence(each.getResultKey(), REPLY);
    }
    Intent reply = new Intent();
    RemoteInput.addResultsToIntent(fields, reply, typed);
    return reply;
  }

  private static void send(PendingIntent intent, Intent fillIn, Context app) {
    try {
      intent.send(app, 0, fillIn);
    } catch (PendingIntent.CanceledException gone) {
      // A tap on such a notification does nothing.
    }
  }

  private static List<ShortcutInfo> shortcutsOf(Context app) {
    List<ShortcutInfo> all = new ArrayList<>();
    ShortcutManager manager = app.getSystemService(ShortcutManager.class);
    if (manager != null) {
      all.addAll(manager.getManifestShortcuts());
      all.addAll(manager.getDynamicShortcuts());
      all.addAll(manager.getPinnedShortcuts());
    }
    return all;
  }

  private static void open(ShortcutInfo shortcut, Context app) {
    Intent[] intents = shortcut.getIntents();
    intents[0].addFlags(
        Intent.FLAG_ACTIVITY_NEW_TASK
            | (shortcut.isDeclaredInManifest() ? Intent.FLAG_ACTIVITY_CLEAR_TASK : 0));
    try {
      app.startActivities(intents);
    } catch (ActivityNotFoundException | SecurityException refused) {
      // It is the launcher that would be told, and not the app.
    }
  }
}
