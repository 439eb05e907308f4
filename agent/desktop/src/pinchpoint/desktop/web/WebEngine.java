package pinchpoint.desktop.web;

import android.net.Uri;
import android.os.Build;
import android.os.Handler;
import android.os.Looper;
import android.webkit.CookieManager;
import android.webkit.GeolocationPermissions;
import android.webkit.RoboCookieManager;
import android.webkit.ValueCallback;
import android.webkit.WebView;
import android.webkit.WebViewFactory;
import android.webkit.WebViewFactoryProvider;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.phone.StockPackages;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;

/** Stands where Chromium would, so that Android's own WebView runs. Its pages stay blank. */
public final class WebEngine {
  private WebEngine() {}

  /** The provider comes first, so that Android never tries to load one from the package. */
  public static void install() {
    Calls statics =
        new Calls()
            .answer("getDefaultUserAgent", call -> userAgent())
            .accept("initSafeBrowsing", WebEngine::confirm)
            .accept("setSafeBrowsingWhitelist", WebEngine::confirm)
            .answer("getSafeBrowsingPrivacyPolicyUrl", call -> Uri.parse("about:blank"));
    CookieManager cookies = new RoboCookieManager();
    Calls factory =
        new Calls()
            .answer("getStatics", call -> statics.serve(WebViewFactoryProvider.Statics.class))
            .answer(
                "createWebView",
                call ->
                    new BlankPage(
                            call.first(WebView.class), call.first(WebView.PrivateAccess.class))
                        .provider())
            .answer("getCookieManager", call -> cookies)
            .answer("getGeolocationPermissions", call -> new GeolocationPermissions())
            .answer("getServiceWorkerController", call -> new ServiceWorkers())
            // androidx.webkit finds no glue in this loader, and so reports its features as absent.
            .answer("getWebViewClassLoader", call -> WebEngine.class.getClassLoader());
    ReflectionHelpers.setStaticField(
        WebViewFactory.class, "sProviderInstance", factory.serve(WebViewFactoryProvider.class));
  }

  public static Calls updateCalls() {
    return new Calls()
        .answer("getCurrentWebViewPackageName", call -> StockPackages.WEB_VIEW)
        .answer("getCurrentWebViewPackage", call -> StockPackages.find(StockPackages.WEB_VIEW))
        .answer("isMultiProcessEnabled", call -> true);
  }

  static String userAgent() {
    return "Mozilla/5.0 (Linux; Android %s; %s; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/%s Mobile Safari/537.36"
        .formatted(Build.VERSION.RELEASE, Build.MODEL, StockPackages.WEB_VERSION);
  }

  /** Gives the call's ValueCallback, if it has one, this value in a later message. */
  @SuppressWarnings("unchecked")
  static void reply(BinderCall call, Object value) {
    ValueCallback<Object> callback = call.first(ValueCallback.class);
    if (callback != null) {
      new Handler(Looper.getMainLooper())
          .post(
              () -> {
                try {
                  callback.onReceiveValue(value);
                } catch (RuntimeException misled) {
                  throw Marks.thrown(misled, Rule.WEB_CONTENT.at(call.name()));
                }
              });
    }
  }

  private static void confirm(BinderCall call) {
    reply(call, true);
  }
}
