package pinchpoint.core;

import android.app.Activity;
import android.content.res.Resources;
import android.graphics.Rect;
import android.text.InputFilter;
import android.view.SurfaceView;
import android.view.TextureView;
import android.view.View;
import android.view.ViewGroup;
import android.webkit.WebView;
import android.widget.AbsListView;
import android.widget.AdapterView;
import android.widget.Checkable;
import android.widget.CheckedTextView;
import android.widget.CompoundButton;
import android.widget.EditText;
import android.widget.ListAdapter;
import android.widget.Spinner;
import android.widget.TextView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Reads the reachable windows into a Screen message. Main thread only. */
final class ScreenCapture {
  private static final int MAX_VIEWS = 3000;

  private final JSONObject superclasses = new JSONObject();
  private final OtherText otherText = new OtherText();
  private final boolean withDetails;
  private int viewCount;

  private ScreenCapture(boolean withDetails) {
    this.withDetails = withDetails;
  }

  static JSONObject capture() throws JSONException {
    return new ScreenCapture(false).screen();
  }

  static JSONObject captureDetails() throws JSONException {
    return new ScreenCapture(true).screen();
  }

  /** The part of the view that is on screen, or null. */
  static Rect visibleBounds(View view, Rect windowFrame) {
    Rect bounds = new Rect();
    if (view.getVisibility() != View.VISIBLE || !view.getGlobalVisibleRect(bounds)) {
      return null;
    }
    bounds.offset(windowFrame.left, windowFrame.top);
    return bounds.intersect(windowFrame) && !bounds.isEmpty() ? bounds : null;
  }

  static String resourceIdOf(View view) {
    // Ids without a package part are generated at run time and have no name.
    if (view.getId() == View.NO_ID || view.getId() >>> 24 == 0) {
      return "";
    }
    try {
      return view.getResources().getResourceEntryName(view.getId());
    } catch (Resources.NotFoundException madeUp) {
      return "";
    }
  }

  private JSONObject screen() throws JSONException {
    Activity activity = Windows.frontActivity();
    if (activity == null) {
      return new JSONObject();
    }
    JSONArray windows = new JSONArray();
    List<View> roots = Windows.touchable();
    otherText.readWindows(roots);
    for (View root : roots) {
      JSONArray views = new JSONArray();
      addTree(root, -1, Windows.frameOf(root), views);
      Object owner = Windows.ownerOf(root);
      if (views.length() > 0) {
        windows.put(
            new JSONObject()
                .put("id", System.identityHashCode(root))
                .put("kind", Windows.kindOf(root))
                .put("owner", owner == null ? "" : nameOf(owner))
                .put("has_menu", owner != null && AppClass.of(owner).fillsMenu())
                .put("twins", Twins.of(root, owner))
                .put("views", views));
      }
    }
    return otherText
        .putInto(new JSONObject())
        .put("activity", activity.getClass().getName())
        .put("width_px", Resources.getSystem().getDisplayMetrics().widthPixels)
        .put("windows", windows)
        .put("superclasses", superclasses)
        .put("entrances", Entrances.list(activity))
        .put("dropped_views", Math.max(0, viewCount - MAX_VIEWS));
  }

  private void addTree(View view, int parent, Rect frame, JSONArray into) throws JSONException {
    Rect bounds = visibleBounds(view, frame);
    if (bounds == null || ++viewCount > MAX_VIEWS) {
      return;
    }
    int index = into.length();
    JSONObject message = describe(view, bounds).put("parent", parent);
    into.put(withDetails ? message.put("details", Details.of(view, frame)) : message);
    boolean isComposition = VirtualNodes.isHost(view);
    if (isComposition) {
      VirtualNodes.addChildren(view, index, bounds, into, otherText);
      Map<Integer, JSONObject> nodes = takeNodeIds(into, index + 1);
      if (withDetails) {
        Details.addTo(nodes, view);
      }
    }
    if (view instanceof ViewGroup) {
      ViewGroup group = (ViewGroup) view;
      for (int i = 0; i < group.getChildCount(); i++) {
        if (!isComposition || !isEmptyGroup(group.getChildAt(i))) {
          addTree(group.getChildAt(i), index, frame, into);
        }
      }
    }
  }

  private static Map<Integer, JSONObject> takeNodeIds(JSONArray views, int first)
      throws JSONException {
    Map<Integer, JSONObject> nodes = new LinkedHashMap<>();
    for (int i = first; i < views.length(); i++) {
      nodes.put(
          (Integer) views.getJSONObject(i).remove(ViewMessage.NODE_ID), views.getJSONObject(i));
    }
    nodes.remove(null);
    return nodes;
  }

  /** Compose adds its holders for real views on first use, which must not make a new state. */
  private static boolean isEmptyGroup(View view) {
    return view instanceof ViewGroup && ((ViewGroup) view).getChildCount() == 0;
  }

  private JSONObject describe(View view, Rect bounds) throws JSONException {
    // A list says that it is clickable, but it is its rows that are.
    AdapterView<?> list = listOf(view);
    boolean isList = isList(view);
    TextView label = view instanceof TextView ? (TextView) view : null;
    boolean editable = view instanceof EditText && label.onCheckIsTextEditor();
    JSONObject json =
        new ViewMessage(nameOf(view), bounds)
            .string("resource_id", resourceIdOf(view))
            .text(
                label == null ? null : label.getText(),
                editable ? null : view.getContentDescription())
            .flag("enabled", view.isEnabled())
            .flag("clickable", view.isClickable() && !isList || isEnabledRow(list, view))
            .flag(
                "long_clickable",
                view.isLongClickable() && !isList || list != null && list.isLongClickable())
            .flag(
                "scrolls_horizontally",
                view.canScrollHorizontally(1) || view.canScrollHorizontally(-1))
            .flag("scrolls_vertically", view.canScrollVertically(1) || view.canScrollVertically(-1))
            .flag("list", isList || isRecycler(view))
            .flag("opaque", isOpaque(view))
            .field(
                editable,
                editable ? Keyboard.nameOf(label.getInputType()) : null,
                editable ? label.getHint() : null)
            .limits(editable ? label.getError() : null, editable ? maxLengthOf(label) : 0)
            .flag("checkable", view instanceof CompoundButton || view instanceof CheckedTextView)
            .flag("checked", view instanceof Checkable && ((Checkable) view).isChecked())
            .flag("selected", view.isSelected() || view.isActivated())
            .flag("pressed", view.isPressed())
            .flag("hears_mouse", Handlers.hearsMouse(view))
            .json;

    List<Handler> handlers = Handlers.of(view);
    if (!handlers.isEmpty()) {
      handlers.addAll(Detectors.heldBy(handlers, false));
      JSONArray described = new JSONArray();
      for (Handler handler : handlers) {
        nameOf(handler.instance);
        described.put(handler.toJson());
      }
      json.put("handlers", described);
    }
    return json;
  }

  private static int maxLengthOf(TextView field) {
    for (InputFilter each : field.getFilters()) {
      if (each instanceof InputFilter.LengthFilter) {
        return ((InputFilter.LengthFilter) each).getMax();
      }
    }
    return 0;
  }

  private static boolean isList(Object view) {
    return view instanceof AdapterView && !(view instanceof Spinner);
  }

  private static AdapterView<?> listOf(View row) {
    return isList(row.getParent()) ? (AdapterView<?>) row.getParent() : null;
  }

  private static boolean isEnabledRow(AdapterView<?> list, View row) {
    if (!(list instanceof AbsListView)) {
      return list != null;
    }
    ListAdapter adapter = ((AbsListView) list).getAdapter();
    int position = list.getFirstVisiblePosition() + list.indexOfChild(row);
    return adapter != null && position < adapter.getCount() && adapter.isEnabled(position);
  }

  /** R8 may rename the class, but not the name that it gives to accessibility services. */
  private static boolean isRecycler(View view) {
    return view instanceof ViewGroup
        && AppClass.isApp(view.getClass())
        && (String.valueOf(view.getAccessibilityClassName()).endsWith(".RecyclerView")
            || view.getClass().getName().endsWith(".RecyclerView"));
  }

  private static boolean isOpaque(View view) {
    return view instanceof SurfaceView
        || view instanceof TextureView
        || view instanceof WebView
        || VirtualNodes.isHost(view);
  }

  /** The class's name. Its chain of superclasses is noted on the way. */
  private String nameOf(Object instance) throws JSONException {
    Class<?> type = instance.getClass();
    while (type != View.class
        && (instance instanceof View || AppClass.isApp(type))
        && !superclasses.has(type.getName())) {
      superclasses.put(type.getName(), type.getSuperclass().getName());
      type = type.getSuperclass();
    }
    return instance.getClass().getName();
  }
}
