package pinchpoint.desktop.phone;

import android.content.Context;
import android.net.ConnectivityManager;
import android.net.LinkProperties;
import android.net.Network;
import android.net.NetworkCapabilities;
import android.net.NetworkInfo;
import java.util.List;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowConnectivityManager;
import org.robolectric.shadows.ShadowNetworkCapabilities;
import org.robolectric.shadows.ShadowNetworkInfo;
import org.robolectric.util.ReflectionHelpers;

/** What ConnectivityManager reports. Most apps ask it before they try the network. */
@SuppressWarnings("deprecation") // Apps still read NetworkInfo.
public final class Networks {
  private static final List<Integer> CAPABILITIES =
      List.of(
          NetworkCapabilities.NET_CAPABILITY_INTERNET,
          NetworkCapabilities.NET_CAPABILITY_NOT_METERED,
          NetworkCapabilities.NET_CAPABILITY_VALIDATED);

  private static volatile Network online;

  private Networks() {}

  /** The network that reaches the Internet, or null. */
  public static Network online() {
    return online;
  }

  public static void install(Context app, boolean isOnline) {
    ConnectivityManager manager = app.getSystemService(ConnectivityManager.class);
    if (isOnline) {
      connectToWifi(manager);
    }
    online = isOnline ? manager.getActiveNetwork() : null;
    LinkProperties link = new LinkProperties();
    link.setInterfaceName(isOnline ? "wlan0" : "rmnet0");
    Shadow.<ShadowConnectivityManager>extract(manager)
        .setLinkProperties(manager.getActiveNetwork(), link);
    for (NetworkInfo network : manager.getAllNetworkInfo()) {
      String name = network.getType() == ConnectivityManager.TYPE_WIFI ? "WIFI" : "MOBILE";
      ReflectionHelpers.setField(network, "mTypeName", name);
      ReflectionHelpers.setField(network, "mSubtypeName", "");
    }
  }

  private static void connectToWifi(ConnectivityManager manager) {
    ShadowConnectivityManager networks = Shadow.extract(manager);
    networks.setActiveNetworkInfo(
        ShadowNetworkInfo.newInstance(
            NetworkInfo.DetailedState.CONNECTED,
            ConnectivityManager.TYPE_WIFI,
            /* subType= */ 0,
            /* isAvailable= */ true,
            NetworkInfo.State.CONNECTED));
    Network wifi = manager.getActiveNetwork();
    ShadowNetworkCapabilities capabilities = Shadow.extract(manager.getNetworkCapabilities(wifi));
    CAPABILITIES.forEach(capabilities::addCapability);
  }
}
