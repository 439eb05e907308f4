package pinchpoint.desktop.providers;

import android.content.UriPermission;
import android.net.Uri;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import pinchpoint.desktop.phone.Picker;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.Lasting;
import pinchpoint.desktop.process.AppClock;

/** The picked documents that the app has chosen to keep its access to. */
public final class UriGrants {
  private record Grant(int flags, long timeMs) implements Serializable {}

  private final Map<String, Grant> kept = new ConcurrentSkipListMap<>();

  /** Android has one such service on each API level, so only that one must be made. */
  public UriGrants() {
    Lasting.keep("grants", () -> kept).ifPresent(kept::putAll);
  }

  /** Below API level 29 they are the activity manager's. */
  public Calls calls() {
    BinderCall.Answer list = call -> Binders.listFor(call, permissions());
    return new Calls()
        .accept("takePersistableUriPermission", this::take)
        .accept(
            "releasePersistableUriPermission",
            call -> kept.remove(call.first(Uri.class).toString()))
        .answer("getUriPermissions", list)
        .answer("getPersistedUriPermissions", list);
  }

  private void take(BinderCall call) {
    Uri uri = call.first(Uri.class);
    if (!Picker.isGranted(uri)) {
      throw new SecurityException("No persistable permission grants found for " + uri);
    }
    kept.put(uri.toString(), new Grant(call.firstInt(), AppClock.currentTimeMillis()));
  }

  private List<UriPermission> permissions() {
    List<UriPermission> all = new ArrayList<>();
    kept.forEach(
        (uri, grant) ->
            all.add(
                Binders.construct(UriPermission.class, Uri.parse(uri), grant.flags, grant.timeMs)));
    return all;
  }
}
