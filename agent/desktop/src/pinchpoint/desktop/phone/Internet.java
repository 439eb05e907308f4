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

/** Tells an app that may use the network that it is online, since most ask before they try. */
@SuppressWarnings("deprecation") // Apps still read NetworkInfo.
public final class Internet {
  private static final List<Integer> CAPABILITIES =
      List.of(
          NetworkCapabilities.NET_CAPABILITY_INTERNET,
          NetworkCapabilities.NET_CAPABILITY_NOT_METERED,
          NetworkCapabilities.NET_CAPABILITY_VALIDATED);

  private Internet() {}

  public static void connect(Context app) {
    ConnectivityManager manager = app.getSystemService(ConnectivityManager.class);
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
    networks.setLinkProperties(wifi, new LinkProperties());
  }
}
