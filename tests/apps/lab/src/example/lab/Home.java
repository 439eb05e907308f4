package example.lab;

import android.app.AlertDialog;
import android.content.ComponentName;
import android.content.Intent;
import android.content.ServiceConnection;
import android.content.SharedPreferences;
import android.os.IBinder;
import android.os.SystemClock;
import android.view.Menu;
import android.view.MenuItem;
import android.view.View;
import android.widget.PopupMenu;

public final class Home extends Page {
  static final StringBuilder LIFECYCLE = new StringBuilder();
  private static int launchesInThisProcess;

  @Override
  void build() {
    SharedPreferences stored = getPreferences(MODE_PRIVATE);
    stored.edit().putInt("launches", stored.getInt("launches", 0) + 1).commit();
    button("Count", view -> note(++launchesInThisProcess + "/" + stored.getInt("launches", 0)));
    button("Pick", view -> startActivityForResult(new Intent(this, Picker.class), 7));
    button("Single", view -> startActivity(new Intent(this, Single.class)));
    button("Lifecycle", view -> note(LIFECYCLE.toString()));
    button("Dialog", view -> showDialog());
    button("Popup", this::showPopup);
    button("Later", view -> view.postDelayed(() -> note("later"), 450));
    button("Spin", view -> spinUntil(view, SystemClock.uptimeMillis() + 200));
    button("Work", view -> new Thread(() -> runOnUiThread(() -> note("worked"))).start());
    button("Bind", view -> bind());
  }

  @Override
  protected void onPause() {
    super.onPause();
    LIFECYCLE.append("Home.pause,");
  }

  @Override
  protected void onStop() {
    super.onStop();
    LIFECYCLE.append("Home.stop,");
  }

  @Override
  protected void onRestart() {
    super.onRestart();
    LIFECYCLE.append("Home.restart,");
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    note(request + ":" + result + ":" + (data == null ? "none" : data.getStringExtra("colour")));
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    menu.add("Settings");
    return true;
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    note("menu");
    return true;
  }

  private void showDialog() {
    new AlertDialog.Builder(this)
        .setMessage("Sure?")
        .setPositiveButton("Yes", (dialog, which) -> note("yes"))
        .setOnCancelListener(dialog -> note("cancelled"))
        .show();
  }

  private void showPopup(View anchor) {
    PopupMenu popup = new PopupMenu(this, anchor);
    popup.getMenu().add("Rename");
    popup.setOnMenuItemClickListener(
        item -> {
          note("renamed");
          return true;
        });
    popup.show();
  }

  /** Reposts itself with no delay until the time has come. */
  private void spinUntil(View view, long uptimeMs) {
    if (SystemClock.uptimeMillis() < uptimeMs) {
      view.post(() -> spinUntil(view, uptimeMs));
    } else {
      note("spun");
    }
  }

  private void bind() {
    ServiceConnection connection =
        new ServiceConnection() {
          @Override
          public void onServiceConnected(ComponentName name, IBinder binder) {
            note("starts=" + ((Counter.Starts) binder).count);
          }

          @Override
          public void onServiceDisconnected(ComponentName name) {}
        };
    startService(new Intent(this, Counter.class));
    bindService(new Intent(this, Counter.class), connection, BIND_AUTO_CREATE);
  }
}
