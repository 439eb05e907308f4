package pinchpoint.core;

import android.app.Activity;
import android.content.Intent;
import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;
import java.util.ArrayList;
import java.util.List;

/** Finds the windows that are a second copy of another. Main thread only. */
final class Twins {
  private static final int MAX_TEXTS = 12;

  private Twins() {}

  /** How many other windows, be they in sight or not, show the same screen or dialog. */
  static int of(View root, Object owner) {
    int count = 0;
    for (View other : Hidden.windowRoots()) {
      Object its = owner == null || other == root ? null : Windows.ownerOf(other);
      if (its != null && its != owner && its.getClass() == owner.getClass()) {
        boolean isSame =
            owner instanceof Activity
                ? haveOneIntent((Activity) owner, (Activity) its)
                : other.isShown() && textsOf(root).equals(textsOf(other));
        count += isSame ? 1 : 0;
      }
    }
    return count;
  }

  private static boolean haveOneIntent(Activity one, Activity other) {
    try {
      return !other.isFinishing() && uriOf(one.getIntent()).equals(uriOf(other.getIntent()));
    } catch (RuntimeException unreadableExtras) {
      return false;
    }
  }

  /** Of a copy, since reading the extras unpacks them. */
  private static String uriOf(Intent intent) {
    return new Intent(intent).toUri(0);
  }

  private static List<String> textsOf(View root) {
    List<String> texts = new ArrayList<>();
    addTexts(root, texts);
    return texts;
  }

  private static void addTexts(View view, List<String> into) {
    if (view instanceof TextView) {
      into.add(String.valueOf(((TextView) view).getText()));
    }
    int children = view instanceof ViewGroup ? ((ViewGroup) view).getChildCount() : 0;
    for (int i = 0; i < children && into.size() < MAX_TEXTS; i++) {
      addTexts(((ViewGroup) view).getChildAt(i), into);
    }
  }
}
