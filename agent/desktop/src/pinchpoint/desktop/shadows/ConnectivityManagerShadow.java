package pinchpoint.desktop.shadows;

import android.net.ConnectivityManager;
import android.net.ConnectivityManager.NetworkCallback;
import android.net.Network;
import android.net.NetworkCapabilities;
import android.net.NetworkRequest;
import android.os.Handler;
import android.os.Looper;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowConnectivityManager;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.platform.AppClassLoader;

/** Calls back an app that waits for a network. Robolectric only keeps the callback. */
@Implements(ConnectivityManager.class)
public class ConnectivityManagerShadow extends ShadowConnectivityManager {
  @Override
  @Implementation
  protected void registerNetworkCallback(
      NetworkRequest request, NetworkCallback callback, Handler handler) {
    super.registerNetworkCallback(request, callback, handler);
    (handler == null ? new Handler(Looper.getMainLooper()) : handler)
        .post(() -> announceIfOnline(callback));
  }

  @Override
  @Implementation
  protected void registerDefaultNetworkCallback(NetworkCallback callback) {
    registerNetworkCallback(null, callback, null);
  }

  @Override
  @Implementation
  protected void registerDefaultNetworkCallback(NetworkCallback callback, Handler handler) {
    registerNetworkCallback(null, callback, handler);
  }

  @Implementation
  protected boolean getMobileDataEnabled() {
    return true;
  }

  @Override
  @Implementation
  protected NetworkCapabilities getNetworkCapabilities(Network network) {
    NetworkCapabilities capabilities = super.getNetworkCapabilities(network);
    if (capabilities != null
        && AppClassLoader.current() != null
        && !capabilities.hasCapability(NetworkCapabilities.NET_CAPABILITY_INTERNET)) {
      Marks.refused(Rule.NETWORK.at(""));
    }
    return capabilities;
  }

  private void announceIfOnline(NetworkCallback callback) {
    Network network = getActiveNetwork();
    NetworkCapabilities capabilities = getNetworkCapabilities(network);
    if (getNetworkCallbacks().contains(callback)
        && capabilities.hasCapability(NetworkCapabilities.NET_CAPABILITY_INTERNET)) {
      callback.onAvailable(network);
      callback.onCapabilitiesChanged(network, capabilities);
      callback.onLinkPropertiesChanged(network, getLinkProperties(network));
    }
  }
}
