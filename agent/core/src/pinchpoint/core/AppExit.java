package pinchpoint.core;

import org.json.JSONException;
import org.json.JSONObject;

/** The app has ended its own process. */
public final class AppExit {
  private final Integer status;
  private final boolean orderly;
  private final Throwable place;

  /** {@code status} is null for a signal. */
  public AppExit(Integer status, boolean orderly, Throwable place) {
    this.status = status;
    this.orderly = orderly;
    this.place = place;
  }

  public JSONObject toJson() throws JSONException {
    return new JSONObject()
        .put("status", status)
        .put("orderly", orderly)
        .put("frames", AppFailure.frames(place.getStackTrace()));
  }
}
