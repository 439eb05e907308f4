package pinchpoint.desktop.providers;

import android.Manifest;
import android.app.ContentProviderHolder;
import android.content.ContentProvider;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.pm.ProviderInfo;
import android.os.Bundle;
import android.os.RemoteCallback;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.phone.Picker;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;

/** Hands out providers, the app's and the phone's, as the activity manager does. */
@SuppressWarnings("deprecation") // Robolectric keeps the system's context in an old field.
public final class Providers {
  private record Stock(String packageName, String authorities, Supplier<ContentProvider> maker) {
    ProviderInfo info() {
      ProviderInfo info = infoOf("com.android." + packageName, authorities);
      if (authorities.equals(Picker.DOCUMENTS)) {
        info.readPermission = Manifest.permission.MANAGE_DOCUMENTS;
        info.writePermission = Manifest.permission.MANAGE_DOCUMENTS;
      }
      return info;
    }
  }

  private static final List<Stock> STOCK =
      List.of(
          new Stock("providers.settings", "settings", SettingsProvider::new),
          new Stock("providers.media", "media", MediaProvider::new),
          new Stock("providers.contacts", "com.android.contacts;contacts", ContactsProvider::new),
          new Stock("providers.calendar", "com.android.calendar", CalendarProvider::new),
          new Stock("providers.telephony", LogProvider.AUTHORITIES, LogProvider::new),
          new Stock("externalstorage", Picker.DOCUMENTS, StorageDocuments::new));
  private static final Map<String, ContentProviderHolder> RUNNING = new HashMap<>();
  private static final List<TableProvider> DATABASES = new ArrayList<>();

  private Providers() {}

  public static synchronized void restart() {
    DATABASES.forEach(TableProvider::close);
    DATABASES.clear();
    RUNNING.clear();
    SettingsProvider.reset();
  }

  /** The activity manager's calls. */
  public static Calls calls() {
    return new Calls()
        .answer("getContentProvider", call -> holderOf((String) call.before(int.class)))
        // Only a provider that does not exist is asked for this way.
        .accept("getProviderMimeTypeAsync", Providers::sendNoType)
        .accept("getMimeTypeFilterAsync", Providers::sendNoType);
  }

  /** Null unless it comes with the phone. */
  public static ProviderInfo stockInfo(String authority) {
    return stockOf(authority).map(Stock::info).orElse(null);
  }

  static ProviderInfo infoOf(String packageName, String authorities) {
    ProviderInfo info = new ProviderInfo();
    info.name = packageName + ".Provider";
    info.packageName = packageName;
    info.authority = authorities;
    info.exported = true;
    info.grantUriPermissions = true;
    info.applicationInfo = new ApplicationInfo();
    info.applicationInfo.packageName = packageName;
    info.applicationInfo.flags = ApplicationInfo.FLAG_SYSTEM;
    return info;
  }

  static synchronized ContentProviderHolder start(ContentProvider provider, ProviderInfo info) {
    provider.attachInfo(RuntimeEnvironment.systemContext, info);
    if (provider instanceof TableProvider tables) {
      DATABASES.add(tables);
    }
    ContentProviderHolder holder = new ContentProviderHolder(info);
    holder.provider = provider.getIContentProvider();
    holder.noReleaseNeeded = true;
    Stream.of(info.authority.split(";")).forEach(each -> RUNNING.put(each, holder));
    return holder;
  }

  private static synchronized ContentProviderHolder holderOf(String authority) {
    if (RUNNING.containsKey(authority)) {
      return RUNNING.get(authority);
    }
    Optional<Stock> stock = stockOf(authority);
    if (stock.isPresent()) {
      return start(stock.get().maker.get(), stock.get().info());
    }
    Context app = RuntimeEnvironment.getApplication();
    ProviderInfo info =
        app.getPackageManager().resolveContentProvider(authority, PackageManager.GET_META_DATA);
    if (info == null || !info.packageName.equals(app.getPackageName())) {
      return RUNNING.get(authority);
    }
    // One of the app's that has not started yet. Given no binder, the app starts it.
    ContentProviderHolder own = new ContentProviderHolder(info);
    if (ApiLevel.isAtLeast(31)) {
      own.mLocal = true;
    }
    return own;
  }

  private static Optional<Stock> stockOf(String authority) {
    return STOCK.stream()
        .filter(each -> Arrays.asList(each.authorities.split(";")).contains(authority))
        .findFirst();
  }

  private static void sendNoType(BinderCall call) {
    call.first(RemoteCallback.class).sendResult(Bundle.EMPTY);
  }
}
