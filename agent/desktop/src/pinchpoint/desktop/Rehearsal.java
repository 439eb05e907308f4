package pinchpoint.desktop;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.ComponentName;
import android.content.Context;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.ListView;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowPackageManager;

/** Stands in for an app while the boot image is made, so that no app's code has a hand in it. */
public final class Rehearsal extends Activity {
  private static final Pattern WIDELY_USED =
      Pattern.compile(
          "(android/(animation|database|database/sqlite|graphics|graphics/drawable|text|text/method"
              + "|text/style|transition|view|view/animation|widget)"
              + "|com/android/internal/(policy|view/menu))/(?!I[A-Z]|RemoteViews)[^/]*\\.class"
              + "|android/content/pm/PackageParser[^/]*\\.class");

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Button button = new Button(this);
    button.setText(android.R.string.ok);
    ListView list = new ListView(this);
    list.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, List.of("row")));
    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    List.of(button, new EditText(this), list).forEach(column::addView);
    setContentView(column);
    new AlertDialog.Builder(this).setMessage(android.R.string.ok).show();
  }

  static void declare() {
    Context app = RuntimeEnvironment.getApplication();
    Shadow.<ShadowPackageManager>extract(app.getPackageManager())
        .addActivityIfNotPresent(new ComponentName(app, Rehearsal.class));
  }

  static void loadWidelyUsedClasses() throws IOException, ClassNotFoundException {
    try (ZipFile jar = new ZipFile(RuntimeEnvironment.getAndroidFrameworkJarPath().toFile())) {
      for (String file :
          jar.stream().map(ZipEntry::getName).filter(WIDELY_USED.asMatchPredicate()).toList()) {
        try {
          Rehearsal.class.getClassLoader().loadClass(file.replace(".class", "").replace('/', '.'));
        } catch (NoClassDefFoundError lacksSuperclass) {
          // Then no app can use it either.
        }
      }
    }
  }
}
