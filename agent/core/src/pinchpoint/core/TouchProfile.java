package pinchpoint.core;

import android.content.Context;
import android.content.res.Resources;
import android.util.DisplayMetrics;
import android.view.ViewConfiguration;
import org.json.JSONException;
import org.json.JSONObject;

/** Reads the thresholds that gestures are fitted to. */
public final class TouchProfile {
  private TouchProfile() {}

  public static JSONObject read(Context context) throws JSONException {
    ViewConfiguration thresholds = ViewConfiguration.get(context);
    Resources resources = context.getResources();
    DisplayMetrics screen = resources.getDisplayMetrics();
    // The getter for this one is public only from API 29.
    int minSpan = resources.getIdentifier("config_minScalingSpan", "dimen", "android");
    return new JSONObject()
        .put("screen_width_px", screen.widthPixels)
        .put("screen_height_px", screen.heightPixels)
        .put("touch_slop_px", thresholds.getScaledTouchSlop())
        .put("min_scaling_span_px", resources.getDimensionPixelSize(minSpan))
        .put("min_fling_px_per_s", thresholds.getScaledMinimumFlingVelocity())
        .put("max_fling_px_per_s", thresholds.getScaledMaximumFlingVelocity())
        .put("long_press_ms", ViewConfiguration.getLongPressTimeout())
        .put("double_tap_ms", ViewConfiguration.getDoubleTapTimeout());
  }
}
