package example.crashes;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.Dialog;
import android.content.res.TypedArray;
import android.os.Handler;
import android.text.SpannableStringBuilder;
import android.view.Gravity;
import android.view.View;
import android.view.Window;
import android.view.WindowManager;
import android.widget.ArrayAdapter;
import android.widget.FrameLayout;
import android.widget.ListView;
import android.widget.PopupWindow;
import android.widget.ScrollView;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Windows, views and resources. */
@SuppressWarnings("deprecation")
final class Windows extends Subject {
  Windows(Main app) {
    super(app);
    crash(
        "Late dismissal",
        "IllegalArgumentException: not attached",
        "ActivityThread.java handleDestroyActivity",
        () ->
            Second.open(
                app,
                second -> {
                  Dialog dialog = new Dialog(second);
                  dialog.show();
                  new Handler().postDelayed(second::finish, 100);
                  new Handler().postDelayed(dialog::dismiss, 500);
                }));
    crash(
        "App dialog",
        "BadTokenException: token null",
        "WindowManagerService.java addWindow",
        () -> new AlertDialog.Builder(app.getApplicationContext()).setMessage("Hello").show());
    crash(
        "Late dialog",
        "BadTokenException: is your activity running",
        "WindowManagerService.java addWindow",
        () -> {
          Second.onDestroy =
              second -> new Handler().postDelayed(() -> new Dialog(second).show(), 300);
          Second.open(app, Activity::finish);
        });
    crash(
        "Early popup",
        "BadTokenException: token null",
        "WindowManagerService.java addWindow",
        () ->
            Second.open(
                app,
                second ->
                    new PopupWindow(new View(second), 90, 90)
                        .showAtLocation(second.getWindow().getDecorView(), Gravity.CENTER, 0, 0)));
    crash(
        "Overlay",
        "BadTokenException: permission denied",
        "PhoneWindowManager.java checkAddPermission",
        () ->
            app.getWindowManager()
                .addView(
                    new View(app),
                    new WindowManager.LayoutParams(
                        WindowManager.LayoutParams.TYPE_APPLICATION_OVERLAY)));
    crash(
        "Not attached",
        "IllegalArgumentException: not attached",
        "WindowManagerGlobal.java findViewLocked",
        () -> app.getWindowManager().removeView(new View(app)));
    crash(
        "Added twice",
        "IllegalStateException: already been added",
        "WindowManagerGlobal.java addView",
        () ->
            app.getWindowManager()
                .addView(app.getWindow().getDecorView(), new WindowManager.LayoutParams()));
    crash(
        "No display",
        "UnsupportedOperationException: obtain display",
        "ContextImpl.java getDisplay",
        () -> app.getApplicationContext().getDisplay());
    crash(
        "Late feature",
        "AndroidRuntimeException: requestFeature",
        "PhoneWindow.java requestFeature",
        () -> app.requestWindowFeature(Window.FEATURE_NO_TITLE));
    crash(
        "Two parents",
        "IllegalStateException: already has a parent",
        "ViewGroup.java addViewInner",
        () -> new FrameLayout(app).addView(app.grid));
    crash(
        "Two children",
        "IllegalStateException: only one",
        "ScrollView.java addView",
        () -> {
          ScrollView scroll = new ScrollView(app);
          scroll.addView(new View(app));
          scroll.addView(new View(app));
        });
    crash(
        "List click",
        "RuntimeException: setOnClickListener",
        "AdapterView.java setOnClickListener",
        () -> new ListView(app).setOnClickListener(view -> {}));
    crash(
        "Silent adapter",
        "IllegalStateException: content of the adapter",
        "ListView.java layoutChildren",
        () -> {
          List<String> rows = new ArrayList<>(Arrays.asList("a"));
          ListView list = new ListView(app);
          list.setAdapter(new ArrayAdapter<>(app, android.R.layout.simple_list_item_1, rows));
          rows.add("b");
          list.layout(0, 0, 90, 90);
        });
    crash(
        "Tag key",
        "IllegalArgumentException: application-specific",
        "View.java setTag",
        () -> app.grid.setTag(1, "tag"));
    crash(
        "Number as text",
        "NotFoundException: String resource",
        "Resources.java getText",
        () -> new TextView(app).setText(42));
    crash(
        "Recycled twice",
        "RuntimeException: recycled twice",
        "TypedArray.java recycle",
        () -> {
          TypedArray values = app.obtainStyledAttributes(new int[] {android.R.attr.text});
          values.recycle();
          values.recycle();
        });
    crash(
        "Long span",
        "IndexOutOfBoundsException: beyond length",
        "SpannableStringBuilder.java checkRange",
        () -> new SpannableStringBuilder("ab").setSpan(new Object(), 0, 3, 0));
  }
}
