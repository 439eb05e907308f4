package pinchpoint.desktop.boot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.robolectric.pluginapi.MethodHandleDecorator;

/** View.startDragAndDrop gives up on a window without a surface, so ours runs in its place. */
final class DragStart implements MethodHandleDecorator {
  static final String METHOD = "startDragAndDrop";

  @Override
  public MethodHandle decorate(
      Class<?> owner, String name, MethodType type, boolean isStatic, MethodHandle shadow) {
    if (!name.equals(METHOD) || !owner.getName().equals("android.view.View")) {
      return shadow;
    }
    try {
      Class<?> drags = owner.getClassLoader().loadClass("pinchpoint.desktop.display.DragAndDrop");
      return MethodHandles.publicLookup().findStatic(drags, name, type);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(name, impossible);
    }
  }
}
