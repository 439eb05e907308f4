package example.journal;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.content.Intent;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import android.widget.LinearLayout;
import android.widget.ListView;
import java.util.Collections;

/** A list that is empty at first. Its fault needs more entries than it can show. */
public final class Main extends Page {
  private ArrayAdapter<String> entries;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    entries = new ArrayAdapter<>(this, android.R.layout.simple_list_item_1);
    if (!stored().getBoolean("welcomed", false) && !getIntent().getBooleanExtra("known", false)) {
      startActivity(new Intent(this, Welcome.class));
      finish();
      return;
    }
    clear();
    button("Add", () -> startActivity(new Intent(this, Editor.class)));
    button("Remind me", this::remind);
    ListView list = new ListView(this);
    column.addView(list, new LinearLayout.LayoutParams(-1, 500));
    list.setAdapter(entries);
    list.setOnItemLongClickListener(
        (parent, row, position, id) -> {
          if (list.canScrollVertically(1)) {
            throw new IllegalStateException("a long list");
          }
          return true;
        });
    ShortcutInfo shortcut =
        new ShortcutInfo.Builder(this, "today")
            .setShortLabel("Today")
            .setIntent(new Intent(Intent.ACTION_VIEW, null, this, Doors.Shortcut.class))
            .build();
    getSystemService(ShortcutManager.class)
        .setDynamicShortcuts(Collections.singletonList(shortcut));
  }

  @Override
  protected void onResume() {
    super.onResume();
    entries.clear();
    entries.addAll(Editor.titles(this));
  }

  private void remind() {
    NotificationManager manager = getSystemService(NotificationManager.class);
    manager.createNotificationChannel(
        new NotificationChannel("all", "All", NotificationManager.IMPORTANCE_DEFAULT));
    Intent reminder = new Intent(this, Doors.Reminder.class);
    manager.notify(
        1,
        new Notification.Builder(this, "all")
            .setSmallIcon(android.R.drawable.ic_dialog_info)
            .setContentTitle("3 days without an entry")
            .setContentIntent(
                PendingIntent.getActivity(this, 0, reminder, PendingIntent.FLAG_IMMUTABLE))
            .build());
  }
}
