package pinchpoint.core;

import android.view.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Counts hooked calls for one app process, and ties each to the view being dispatched to. */
final class HitBuffer {
  private static final int MAX_DISTINCT_HITS = 1000;
  private static final int MAX_DISPATCH_DEPTH = 256;
  private static final int MAX_REMEMBERED_LISTENERS = 16;
  private static final Map<String, Callback> BY_SIGNATURE = new HashMap<>();

  static {
    for (Callback callback : Callback.values()) {
      BY_SIGNATURE.putIfAbsent(callback.method + callback.descriptor, callback);
    }
  }

  private final List<Call> dispatching = new ArrayList<>();
  private final Map<List<Object>, Call> hits = new LinkedHashMap<>();
  private final Map<List<Object>, JSONObject> fedDetectors = new LinkedHashMap<>();

  // Long presses and confirmed taps come from timers, when no view is being dispatched to.
  private final Map<Object, Place> lastFedBy = new IdentityHashMap<>();
  private final Map<Object, Boolean> everFed = new WeakHashMap<>();

  // Compose's blocks on the screen before this step, and those on it now.
  private Map<PointerBlock, Place> watched = new LinkedHashMap<>();
  private Map<PointerBlock, Place> toWatch = new LinkedHashMap<>();
  private int dropped;

  synchronized void enter(String method, Object receiver, Object firstArgument) {
    Callback callback =
        BY_SIGNATURE.get(method.substring(method.lastIndexOf('.', method.indexOf('(')) + 1));
    if (callback == null) {
      return;
    }
    Call call =
        new Call(method, callback.kind, receiver, placeOf(callback, receiver, firstArgument));
    if (dispatching.size() < MAX_DISPATCH_DEPTH) {
      dispatching.add(call);
    }
    count(call);
  }

  synchronized void watch(PointerBlock block, View host) {
    toWatch.put(block, Place.of(host));
  }

  private void count(Call call) {
    List<Object> key = Arrays.asList(call.method, call.handlerClass, call.place);
    if (hits.size() < MAX_DISTINCT_HITS || hits.containsKey(key)) {
      hits.computeIfAbsent(key, first -> call).count++;
    } else {
      dropped++;
    }
  }

  synchronized void exit(String method) {
    for (int i = dispatching.size() - 1; i >= 0; i--) {
      if (dispatching.get(i).method.equals(method)) {
        dispatching.subList(i, dispatching.size()).clear();
        return;
      }
    }
  }

  synchronized void feed(Object detector) {
    Place place = currentPlace();
    for (Handler listener : Detectors.listenersOf(detector)) {
      everFed.put(detector, true);
      lastFedBy.put(listener.instance, place);
      List<Object> key = Arrays.asList(place, listener.instance.getClass(), listener.callbacks);
      if (place != Place.NOWHERE && !fedDetectors.containsKey(key)) {
        try {
          fedDetectors.put(key, place.toJson().put("listener", listener.toJson()));
        } catch (JSONException impossible) {
          dropped++;
        }
      }
    }
  }

  /** The listeners of every live detector that has been given an event. */
  synchronized List<Handler> fedListeners() {
    List<Handler> listeners = new ArrayList<>();
    for (Object detector : everFed.keySet()) {
      listeners.addAll(Detectors.listenersOf(detector));
    }
    return listeners;
  }

  /** Moves what has been recorded into an Outcome message. */
  synchronized void drainInto(JSONObject outcome) throws JSONException {
    watched.forEach(
        (block, place) -> {
          if (block.wasGivenAnEvent()) {
            count(new Call(block.method(), null, block.lambda, place));
          }
        });
    watched = toWatch;
    toWatch = new LinkedHashMap<>();
    JSONArray described = new JSONArray();
    for (Call call : hits.values()) {
      described.put(
          call.place
              .toJson()
              .put("method", call.method)
              .put("handler_class", call.handlerClass)
              .put("kind", call.kind)
              .put("calls", call.count));
    }
    outcome
        .put("hits", described)
        .put("detectors", new JSONArray(fedDetectors.values()))
        .put("dropped_hits", dropped);
    hits.clear();
    fedDetectors.clear();
    // When a person's gesture is watched, its timers may fire after this.
    if (lastFedBy.size() > MAX_REMEMBERED_LISTENERS) {
      lastFedBy.clear();
    }
    dispatching.clear();
    dropped = 0;
  }

  private Place placeOf(Callback callback, Object receiver, Object firstArgument) {
    switch (callback.role) {
      case LISTENER:
        return Place.of(firstArgument);
      case DETECTED:
        return lastFedBy.getOrDefault(receiver, currentPlace());
      default:
        return Place.of(receiver);
    }
  }

  private Place currentPlace() {
    return dispatching.isEmpty() ? Place.NOWHERE : dispatching.get(dispatching.size() - 1).place;
  }

  private static final class Call {
    final String method;
    final String kind;
    final String handlerClass;
    final Place place;
    int count;

    Call(String method, String kind, Object receiver, Place place) {
      this.method = method;
      this.kind = kind;
      this.handlerClass = receiver.getClass().getName();
      this.place = place;
    }
  }

  /** A view, activity or dialog, by the names under which the host knows it. */
  private static final class Place {
    static final Place NOWHERE = new Place("", "");

    private final String className;
    private final String resourceId;

    private Place(String className, String resourceId) {
      this.className = className;
      this.resourceId = resourceId;
    }

    static Place of(Object target) {
      if (target == null) {
        return NOWHERE;
      }
      String resourceId = target instanceof View ? ScreenCapture.resourceIdOf((View) target) : "";
      return new Place(target.getClass().getName(), resourceId);
    }

    JSONObject toJson() throws JSONException {
      return new JSONObject().put("view_class", className).put("resource_id", resourceId);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Place
          && className.equals(((Place) other).className)
          && resourceId.equals(((Place) other).resourceId);
    }

    @Override
    public int hashCode() {
      return className.hashCode() * 31 + resourceId.hashCode();
    }
  }
}
