package pinchpoint.core;

import android.graphics.Rect;
import android.view.View;
import android.view.ViewGroup;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses the methods that Frida hooks before a gesture: those of the handlers on the screen. Their
 * classes have instances, so they are initialised, which HotSpot needs for a hook.
 */
final class HookPlan {
  private static final Rect EVERYWHERE = new Rect(0, 0, Integer.MAX_VALUE, Integer.MAX_VALUE);

  private final Set<Method> hooked = new HashSet<>();

  /**
   * Nothing, if all under the fingers is hooked. Otherwise all that the screen lacks, since on
   * HotSpot many hooks at once cost little more than one. Main thread only.
   */
  List<HookTarget> extend(Rect fingers, List<Handler> fedListeners) {
    List<HookTarget> targets = claim(fingers, fedListeners);
    if (!targets.isEmpty()) {
      targets.addAll(claim(EVERYWHERE, fedListeners));
      targets.removeIf(
          each ->
              each.loader instanceof HookKeeper
                  && ((HookKeeper) each.loader).switchOn(each.method));
    }
    return targets;
  }

  private List<HookTarget> claim(Rect area, List<Handler> fedListeners) {
    List<Handler> handlers = new ArrayList<>();
    for (View root : Windows.touchable()) {
      collect(root, Windows.frameOf(root), area, handlers);
    }
    handlers.addAll(Detectors.heldBy(handlers, true));
    handlers.addAll(fedListeners);

    List<HookTarget> targets = new ArrayList<>();
    for (Handler handler : handlers) {
      for (Callback callback : handler.callbacks) {
        for (Method method : AppClass.of(handler.instance).implementationsOf(callback)) {
          if (hooked.add(method)) {
            targets.add(new HookTarget(method, callback));
          }
        }
      }
    }
    return targets;
  }

  private static void collect(View view, Rect frame, Rect area, List<Handler> into) {
    Rect bounds = ScreenCapture.visibleBounds(view, frame);
    if (bounds == null || !Rect.intersects(bounds, area)) {
      return;
    }
    into.addAll(Handlers.of(view));
    if (view instanceof ViewGroup) {
      ViewGroup group = (ViewGroup) view;
      for (int i = 0; i < group.getChildCount(); i++) {
        collect(group.getChildAt(i), frame, area, into);
      }
    }
  }
}
