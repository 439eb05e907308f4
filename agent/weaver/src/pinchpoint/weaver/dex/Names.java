package pinchpoint.weaver.dex;

import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import java.util.List;

/** Converts between the ways to write a type or a method. */
public final class Names {
  private Names() {}

  /** {@code La/B;} becomes {@code a/B}. An array stays as it is. */
  public static String internal(String type) {
    return type.charAt(0) == 'L' ? type.substring(1, type.length() - 1) : type;
  }

  /** {@code La/B;} becomes {@code a.B}. */
  public static String dotted(String type) {
    return internal(type).replace('/', '.');
  }

  /** {@code a.B} becomes {@code La/B;}. */
  public static String type(String dotted) {
    return "L" + dotted.replace('.', '/') + ";";
  }

  public static String descriptor(MethodReference method) {
    return descriptor(method.getParameterTypes(), method.getReturnType());
  }

  public static String descriptor(List<? extends CharSequence> parameters, String result) {
    StringBuilder text = new StringBuilder("(");
    for (CharSequence parameter : parameters) {
      text.append(parameter.toString());
    }
    return text.append(')').append(result).toString();
  }

  /** Such as {@code a.b.Zoom.onTouchEvent(Landroid/view/MotionEvent;)Z}. */
  public static String qualified(MethodReference method) {
    return dotted(method.getDefiningClass()) + "." + method.getName() + descriptor(method);
  }
}
