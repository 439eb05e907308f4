package pinchpoint.core;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** An object of the app's that receives input, with the callbacks through which it does. */
final class Handler {
  enum Source {
    OVERRIDE,
    WINDOW,
    LISTENER,
    DETECTOR
  }

  final Object instance;
  final Source source;
  final List<Callback> callbacks = new ArrayList<>();

  private Handler(Object instance, Source source) {
    this.instance = instance;
    this.source = source;
  }

  /** Adds the instance if app code implements any of these callbacks for it. */
  static void add(List<Handler> into, Object instance, Source source, Callback... candidates) {
    if (instance == null || !AppClass.isApp(instance.getClass())) {
      return;
    }
    Handler handler = new Handler(instance, source);
    AppClass type = AppClass.of(instance);
    for (Callback callback : candidates) {
      if (!type.implementationsOf(callback).isEmpty()) {
        handler.callbacks.add(callback);
      }
    }
    if (!handler.callbacks.isEmpty()) {
      into.add(handler);
    }
  }

  boolean readsRawEvents() {
    return source != Source.DETECTOR && callbacks.stream().anyMatch(each -> each.kind == null);
  }

  JSONObject toJson() throws JSONException {
    Set<String> kinds = new LinkedHashSet<>();
    for (Callback callback : callbacks) {
      if (callback.kind != null) {
        kinds.add(callback.kind);
      }
    }
    return new JSONObject()
        .put("class_name", instance.getClass().getName())
        .put("source", source.name().toLowerCase(Locale.ROOT))
        .put("kinds", new JSONArray(kinds))
        .put("raw_events", readsRawEvents());
  }
}
