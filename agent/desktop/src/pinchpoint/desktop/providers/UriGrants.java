package pinchpoint.desktop.providers;

import android.content.UriPermission;
import android.net.Uri;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pinchpoint.desktop.phone.Picker;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.process.AppClock;

/** The picked documents that the app has chosen to keep its access to. */
public final class UriGrants {
  private final Map<Uri, UriPermission> kept = Collections.synchronizedMap(new LinkedHashMap<>());

  /** Below API level 29 they are the activity manager's. */
  public Calls calls() {
    BinderCall.Answer list = call -> Binders.listFor(call, List.copyOf(kept.values()));
    return new Calls()
        .accept("takePersistableUriPermission", this::take)
        .accept("releasePersistableUriPermission", call -> kept.remove(call.first(Uri.class)))
        .answer("getUriPermissions", list)
        .answer("getPersistedUriPermissions", list);
  }

  private void take(BinderCall call) {
    Uri uri = call.first(Uri.class);
    if (!Picker.isGranted(uri)) {
      throw new SecurityException("No persistable permission grants found for " + uri);
    }
    kept.put(
        uri,
        Binders.construct(UriPermission.class, uri, call.firstInt(), AppClock.currentTimeMillis()));
  }
}
