package pinchpoint.desktop.display;

import android.content.Context;
import android.graphics.Rect;
import android.os.IBinder;
import android.os.ServiceManager;
import android.util.MergedConfiguration;
import android.view.DisplayCutout;
import android.view.IWindow;
import android.view.IWindowManager;
import android.view.IWindowSession;
import android.view.InsetsState;
import android.view.SurfaceControl;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.WindowManager.LayoutParams;
import android.view.WindowManagerGlobal;
import android.view.WindowRelayoutResult;
import android.window.ClientWindowFrames;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowWindowManagerGlobal;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;

/** Places windows among the system bars, and tells them their insets. From API level 30. */
public final class WindowSession {
  private static final int IN_TOUCH_MODE = 1;
  private static final int APP_VISIBLE = 2;

  /** What a window has asked for. */
  private static final class Request {
    final LayoutParams params = new LayoutParams();
    int width = Placement.UNMEASURED;
    int height = Placement.UNMEASURED;
  }

  private static volatile WindowSession current;

  private final Map<IBinder, Request> windows = new ConcurrentHashMap<>();
  private volatile SystemBars bars = SystemBars.over(List.of(), null);

  private WindowSession() {}

  static WindowSession current() {
    return current;
  }

  /** Comes between the app and Robolectric's window manager, which answers the other calls. */
  public static void install() {
    if (!SystemBars.PRESENT) {
      return;
    }
    WindowSession session = new WindowSession();
    current = session;
    IWindowSession theirs = WindowManagerGlobal.getWindowSession();
    ReflectionHelpers.setStaticField(
        ShadowWindowManagerGlobal.class,
        "windowSession",
        BinderCall.intercept(IWindowSession.class, call -> session.answer(call, theirs)));
    IWindowManager manager =
        IWindowManager.Stub.asInterface(ServiceManager.getService(Context.WINDOW_SERVICE));
    ReflectionHelpers.setStaticField(
        WindowManagerGlobal.class,
        "sWindowManagerService",
        BinderCall.intercept(
            IWindowManager.class,
            call ->
                call.name().equals("getWindowInsets")
                    ? session.putInsets(call)
                    : call.on(manager)));
  }

  SystemBars bars() {
    return bars;
  }

  /** Returns whether that is a change. Each window then gets its new insets and frame. */
  boolean show(SystemBars wanted, List<View> roots) {
    if (wanted.equals(bars)) {
      return false;
    }
    bars = wanted;
    for (View root : roots) {
      ViewRootImpl window = root.getViewRootImpl();
      if (window != null) {
        // A window may belong to another thread than the main one.
        root.post(
            () -> {
              window.getInsetsController().onStateChanged(bars.insets());
              ReflectionHelpers.setField(window, "mForceNextWindowRelayout", true);
              root.requestLayout();
            });
      }
    }
    return true;
  }

  /** Tells a window that the screen has turned. */
  void resize(View root) {
    IWindow window = ReflectionHelpers.getField(root.getViewRootImpl(), "mWindow");
    Request request = windows.get(window.asBinder());
    if (request == null) {
      return;
    }
    Placement place = place(request);
    MergedConfiguration configuration =
        new MergedConfiguration(
            RuntimeEnvironment.getApplication().getResources().getConfiguration());
    if (ApiLevel.isAtLeast(31)) {
      ClientWindowFrames frames = new ClientWindowFrames();
      put(place, frames);
      ApiLevel.call(window, "resized", frames, configuration, bars.insets());
    } else {
      Rect none = new Rect();
      Object cutout = new DisplayCutout.ParcelableWrapper();
      ApiLevel.call(
          window, "resized", place.frame(), none, none, none, none, configuration, cutout);
    }
  }

  private Object answer(BinderCall call, IWindowSession theirs) {
    return switch (call.name()) {
      case "addToDisplay", "addToDisplayAsUser" -> add(call);
      case "relayout", "relayoutAsync", "relayoutLegacy" -> relayout(call);
      case "remove" -> {
        windows.remove(tokenOf(call));
        yield null;
      }
      case "getDisplayFrame" -> {
        call.first(Rect.class).set(place(requestOf(call)).bounds());
        yield null;
      }
      // Display reads what each window wants of the bars.
      case "insetsModified", "updateRequestedVisibilities", "updateRequestedVisibleTypes" -> null;
      default -> call.on(theirs);
    };
  }

  private int add(BinderCall call) {
    Request request = new Request();
    request.params.copyFrom(call.first(LayoutParams.class));
    windows.put(tokenOf(call), request);
    putInsets(call);
    Placement place = place(request);
    if (ApiLevel.isAtLeast(34)) {
      // A rectangle that is inside out says that the window is attached to none.
      Rect attachedTo = place.attachedTo();
      call.first(Rect.class).set(attachedTo == null ? new Rect(0, 0, -1, -1) : attachedTo);
    } else if (!ApiLevel.isAtLeast(31)) {
      call.first(Rect.class).set(place.frame());
    }
    return APP_VISIBLE | touchMode();
  }

  private int relayout(BinderCall call) {
    Request request = requestOf(call);
    int at = call.indexOf(LayoutParams.class);
    if (call.arguments()[at] instanceof LayoutParams changed) {
      request.params.copyFrom(changed);
    }
    request.width = (Integer) call.arguments()[at + 1];
    request.height = (Integer) call.arguments()[at + 2];
    if (call.indexOf(InsetsState.class) >= 0) {
      putInsets(call);
      giveSurface(call.first(SurfaceControl.class));
      if (ApiLevel.isAtLeast(31)) {
        put(place(request), call.first(ClientWindowFrames.class));
      } else {
        call.first(Rect.class).set(place(request).frame());
      }
    } else if (call.name().equals("relayout")) {
      WindowRelayoutResult result = call.first(WindowRelayoutResult.class);
      result.insetsState.set(bars.insets(), /* copySources= */ true);
      giveSurface(result.surfaceControl);
      put(place(request), result.frames);
    }
    return ApiLevel.isAtLeast(33) ? 0 : touchMode();
  }

  /** The call's last such argument is the one to fill. */
  private Object putInsets(BinderCall call) {
    int at = List.of(call.method().getParameterTypes()).lastIndexOf(InsetsState.class);
    ((InsetsState) call.arguments()[at]).set(bars.insets(), /* copySources= */ true);
    return null;
  }

  private Placement place(Request request) {
    LayoutParams params = request.params;
    boolean attached =
        params.type >= LayoutParams.FIRST_SUB_WINDOW
            && params.type <= LayoutParams.LAST_SUB_WINDOW
            && params.type != LayoutParams.TYPE_APPLICATION_ATTACHED_DIALOG
            && params.token != null;
    Request parent = attached ? windows.get(params.token) : null;
    Rect attachedTo = parent == null ? null : place(parent).frame();
    return Placement.of(params, request.width, request.height, attachedTo, bars);
  }

  private Request requestOf(BinderCall call) {
    return windows.getOrDefault(tokenOf(call), new Request());
  }

  private static IBinder tokenOf(BinderCall call) {
    return call.arguments()[0] instanceof IWindow window
        ? window.asBinder()
        : (IBinder) call.arguments()[0];
  }

  private static void put(Placement place, ClientWindowFrames frames) {
    frames.frame.set(place.frame());
    frames.displayFrame.set(place.bounds());
    if (ApiLevel.isAtLeast(34)) {
      frames.attachedFrame = place.attachedTo();
    }
  }

  private static void giveSurface(SurfaceControl surface) {
    ReflectionHelpers.callInstanceMethod(Shadow.extract(surface), "initializeNativeObject");
  }

  private static int touchMode() {
    return ShadowWindowManagerGlobal.getInTouchMode() ? IN_TOUCH_MODE : 0;
  }
}
