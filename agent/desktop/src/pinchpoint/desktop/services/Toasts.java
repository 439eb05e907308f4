package pinchpoint.desktop.services;

import android.app.ITransientNotification;
import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;
import java.lang.ref.Reference;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.json.JSONArray;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;

/** The words of the app's toasts. Nothing draws them. */
public final class Toasts {
  private static final int MAX_CHARS = 500;
  private static final Queue<String> SHOWN = new ArrayBlockingQueue<>(20);

  private Toasts() {}

  static Calls calls() {
    SHOWN.clear();
    return new Calls()
        .answer("enqueueTextToast", call -> show(call, call.first(CharSequence.class)))
        .answer("enqueueToast", call -> show(call, textOf(viewOf(call))));
  }

  /** Those since the last call. */
  public static JSONArray drain() {
    JSONArray all = new JSONArray();
    for (String text = SHOWN.poll(); text != null; text = SHOWN.poll()) {
      all.put(text);
    }
    return all;
  }

  /** From API level 35 the app is told whether it was taken. */
  private static Object show(BinderCall call, CharSequence text) {
    if (text != null) {
      SHOWN.offer(text.subSequence(0, Math.min(text.length(), MAX_CHARS)).toString());
    }
    return call.method().getReturnType() == void.class ? null : true;
  }

  private static Object viewOf(BinderCall call) {
    Object view = ReflectionHelpers.getField(call.first(ITransientNotification.class), "mNextView");
    return view instanceof Reference<?> weak ? weak.get() : view;
  }

  private static String textOf(Object view) {
    StringBuilder text = new StringBuilder(view instanceof TextView label ? label.getText() : "");
    for (int i = 0; view instanceof ViewGroup group && i < group.getChildCount(); i++) {
      View child = group.getChildAt(i);
      text.append(' ').append(textOf(child));
    }
    return text.toString().strip();
  }
}
