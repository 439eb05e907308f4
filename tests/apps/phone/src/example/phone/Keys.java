package example.phone;

import android.Manifest;
import android.app.AlertDialog;
import android.content.pm.PackageManager;
import android.os.Bundle;
import android.view.KeyEvent;
import android.view.View;
import android.widget.Button;
import android.widget.EditText;

/** Notes where the focus goes, which keys arrive and whether it may use the camera. */
public final class Keys extends Panel {
  private static final String CAMERA = Manifest.permission.CAMERA;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    focusable("one");
    focusable("two");
    button("Check", this::check);
    button("Ask", () -> requestPermissions(new String[] {CAMERA}, 1));
    button("Field", this::addField);
  }

  private void addField() {
    EditText field = new EditText(this);
    add(field, 80);
    field.requestFocus();
  }

  private void focusable(String name) {
    Button button = new Button(this);
    button.setText(name);
    button.setOnFocusChangeListener((view, focused) -> note((focused ? "+" : "-") + name));
    button.setOnClickListener(view -> note(name + (view.isInTouchMode() ? ":touch" : ":key")));
    add(button, 100);
  }

  private void check() {
    int byPackage = getPackageManager().checkPermission(CAMERA, getPackageName());
    note(allowed(checkSelfPermission(CAMERA)) + "/" + allowed(byPackage));
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] names, int[] results) {
    note("answer:" + allowed(results[0]));
  }

  @Override
  public boolean onKeyUp(int code, KeyEvent event) {
    if (code == KeyEvent.KEYCODE_D) {
      AlertDialog dialog = new AlertDialog.Builder(this).show();
      View inside = dialog.getWindow().getDecorView();
      inside.postDelayed(() -> note("dialog:" + (inside.isInTouchMode() ? "touch" : "key")), 200);
    } else if (code == KeyEvent.KEYCODE_HOME || code == KeyEvent.KEYCODE_VOLUME_UP) {
      note(code);
    }
    return super.onKeyUp(code, event);
  }

  private static boolean allowed(int result) {
    return result == PackageManager.PERMISSION_GRANTED;
  }
}
