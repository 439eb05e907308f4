package pinchpoint.desktop.providers;

import android.accounts.Account;
import android.content.PeriodicSync;
import android.content.SyncAdapterType;
import android.database.IContentObserver;
import android.net.Uri;
import android.os.Bundle;
import android.os.RemoteException;
import com.android.internal.os.BackgroundThread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.TargetSdk;

/** The content service: observers, and the settings for syncing. No sync ever runs. */
public final class ContentCalls {
  private record Watch(IContentObserver observer, Uri uri, boolean descendants) {
    boolean covers(Uri changed) {
      return isUnder(uri, changed) || descendants && isUnder(changed, uri);
    }
  }

  /** Providers that phones may well have, though this device does not. */
  private static final Pattern OF_A_PHONE =
      Pattern.compile("com\\.(google|android)\\..*|icc|cellbroadcasts|service-state|browser");

  private final List<Watch> watches = new CopyOnWriteArrayList<>();
  private final Map<List<?>, Object> sync = new ConcurrentHashMap<>();
  private final List<PeriodicSync> periodic = new CopyOnWriteArrayList<>();
  private volatile boolean masterSync = true;

  public Calls calls() {
    Calls calls =
        new Calls()
            .accept("registerContentObserver", this::register)
            .accept(
                "unregisterContentObserver",
                call ->
                    watches.removeIf(each -> each.observer == call.first(IContentObserver.class)))
            .accept("notifyChange", this::notifyChange)
            .accept(
                "addPeriodicSync",
                call -> {
                  periodic.removeIf(each -> isOf(call, each));
                  periodic.add(
                      new PeriodicSync(
                          call.first(Account.class),
                          call.first(String.class),
                          call.first(Bundle.class),
                          (Long) call.after(Bundle.class)));
                })
            .accept("removePeriodicSync", call -> periodic.removeIf(each -> isOf(call, each)))
            .answer(
                "getPeriodicSyncs",
                call ->
                    new ArrayList<>(periodic.stream().filter(each -> isOf(call, each)).toList()));
    for (String user : List.of("", "AsUser")) {
      calls
          .accept(
              "setMasterSyncAutomatically" + user,
              call -> masterSync = (Boolean) call.arguments()[0])
          .answer("getMasterSyncAutomatically" + user, call -> masterSync)
          .accept(
              "setSyncAutomatically" + user,
              call -> sync.put(key("on", call), call.after(String.class)))
          .answer("getSyncAutomatically" + user, call -> sync.get(key("on", call)))
          .accept("setIsSyncable" + user, call -> sync.put(key("able", call), call.firstInt()))
          .answer("getIsSyncable" + user, call -> sync.getOrDefault(key("able", call), -1))
          .answer("getSyncAdapterTypes" + user, call -> new SyncAdapterType[0]);
    }
    return calls;
  }

  private void register(BinderCall call) {
    Uri uri = call.first(Uri.class);
    checkExists(uri);
    watches.add(
        new Watch(call.first(IContentObserver.class), uri, (Boolean) call.after(Uri.class)));
  }

  private void notifyChange(BinderCall call) {
    Uri[] uris =
        call.startsWith(Uri.class) ? new Uri[] {call.first(Uri.class)} : call.first(Uri[].class);
    IContentObserver sender = call.first(IContentObserver.class);
    boolean wantsOwn = (Boolean) call.after(IContentObserver.class);
    for (Uri changed : uris) {
      checkExists(changed);
      watches.stream()
          .filter(each -> each.covers(changed) && (wantsOwn || each.observer != sender))
          .forEach(each -> BackgroundThread.getHandler().post(() -> tell(each.observer, changed)));
    }
  }

  /** A phone calls back on a binder's thread, so never while the sender holds its locks. */
  private static void tell(IContentObserver observer, Uri changed) {
    try {
      observer.onChange(false, changed, 0);
    } catch (RemoteException local) {
      throw new IllegalStateException(local);
    }
  }

  private static void checkExists(Uri uri) {
    String authority = String.valueOf(uri.getAuthority());
    if (!OF_A_PHONE.matcher(authority).matches()
        && Providers.stockInfo(authority) == null
        && TargetSdk.hasRulesOf(26)
        && SystemProvider.app().getPackageManager().resolveContentProvider(authority, 0) == null) {
      throw new SecurityException(
          "Failed to find provider "
              + authority
              + " for user 0; expected to find a valid ContentProvider for this authority");
    }
  }

  private static boolean isUnder(Uri inner, Uri outer) {
    return Objects.equals(inner.getAuthority(), outer.getAuthority())
        && Collections.indexOfSubList(inner.getPathSegments(), outer.getPathSegments()) == 0;
  }

  private static boolean isOf(BinderCall call, PeriodicSync sync) {
    return sync.account.equals(call.first(Account.class))
        && sync.authority.equals(call.first(String.class));
  }

  private static List<?> key(String setting, BinderCall call) {
    return Arrays.asList(setting, call.first(Account.class), call.first(String.class));
  }
}
