package pinchpoint.core;

import android.view.View;
import org.json.JSONException;
import org.json.JSONObject;

/** How something is drawn otherwise than it was laid out, by itself and by what holds it. */
final class Transform {
  private static final Transform NONE = new Transform();

  private float scaleX = 1;
  private float scaleY = 1;
  private float translationX;
  private float translationY;
  private float rotation;
  private float alpha = 1;

  private Transform() {}

  static Transform upFrom(View view) {
    Transform around = view.getParent() instanceof View ? upFrom((View) view.getParent()) : NONE;
    return around.with(view);
  }

  /** Whether {@link #with} can read it. RenderNode moved to another package in API level 29. */
  static boolean isLayer(Object object) {
    return object instanceof View
        || object.getClass().getName().matches("android\\..*\\.RenderNode");
  }

  /** Inside this one, that of a View or a RenderNode, which name their getters alike. */
  Transform with(Object layer) {
    Transform inner = new Transform();
    inner.scaleX = scaleX * read(layer, "getScaleX", 1);
    inner.scaleY = scaleY * read(layer, "getScaleY", 1);
    inner.translationX = translationX + scaleX * read(layer, "getTranslationX", 0);
    inner.translationY = translationY + scaleY * read(layer, "getTranslationY", 0);
    inner.rotation = rotation + read(layer, "getRotationZ", read(layer, "getRotation", 0));
    inner.alpha = alpha * read(layer, "getAlpha", 1);
    return inner;
  }

  void putInto(JSONObject details) throws JSONException {
    details
        .put("scale_x", finite(scaleX))
        .put("scale_y", finite(scaleY))
        .put("translation_x_px", finite(translationX))
        .put("translation_y_px", finite(translationY))
        .put("rotation", finite(rotation))
        .put("alpha", finite(alpha));
  }

  /** JSON has no other numbers. */
  static double finite(float number) {
    return Float.isNaN(number) || Float.isInfinite(number) ? 0 : number;
  }

  private static float read(Object layer, String getter, float otherwise) {
    try {
      Class<?> type = layer instanceof View ? View.class : layer.getClass();
      return (Float) type.getMethod(getter).invoke(layer);
    } catch (ReflectiveOperationException hasNone) {
      return otherwise;
    }
  }
}
