package pinchpoint.desktop.web;

import android.webkit.ServiceWorkerClient;
import android.webkit.ServiceWorkerController;
import android.webkit.ServiceWorkerWebSettings;
import android.webkit.WebSettings;

/** Takes an app's settings for service workers, of which none ever runs. */
@SuppressWarnings("deprecation") // The constructor is only for web engines.
final class ServiceWorkers extends ServiceWorkerController {
  private final ServiceWorkerWebSettings settings =
      new ServiceWorkerWebSettings() {
        private int cacheMode = WebSettings.LOAD_DEFAULT;
        private boolean content = true;
        private boolean files = true;
        private boolean blocked;

        @Override
        public void setCacheMode(int mode) {
          cacheMode = mode;
        }

        @Override
        public int getCacheMode() {
          return cacheMode;
        }

        @Override
        public void setAllowContentAccess(boolean allow) {
          content = allow;
        }

        @Override
        public boolean getAllowContentAccess() {
          return content;
        }

        @Override
        public void setAllowFileAccess(boolean allow) {
          files = allow;
        }

        @Override
        public boolean getAllowFileAccess() {
          return files;
        }

        @Override
        public void setBlockNetworkLoads(boolean block) {
          blocked = block;
        }

        @Override
        public boolean getBlockNetworkLoads() {
          return blocked;
        }
      };

  @Override
  public ServiceWorkerWebSettings getServiceWorkerWebSettings() {
    return settings;
  }

  @Override
  public void setServiceWorkerClient(ServiceWorkerClient client) {}
}
