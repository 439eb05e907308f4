package example.everyday;

import android.app.Activity;
import android.webkit.CookieManager;
import android.webkit.MimeTypeMap;
import android.webkit.URLUtil;
import android.webkit.WebSettings;
import android.webkit.WebStorage;
import android.webkit.WebView;
import java.util.concurrent.CompletableFuture;

/** What is around a web page. */
@SuppressWarnings("deprecation")
final class Web extends Subject {
  Web(Activity activity) {
    super(activity);
  }

  @Override
  void declare() {
    holds(
        "android/webkit/WebView.java getCurrentWebViewPackage",
        () -> WebView.getCurrentWebViewPackage().versionName.matches("\\d+(\\.\\d+){3}"));
    gives(
        "android/webkit/WebView.java evaluateJavascript",
        "null",
        () -> {
          CompletableFuture<String> result = new CompletableFuture<>();
          onMain(
              () -> {
                WebView page = new WebView(this);
                page.getSettings().setJavaScriptEnabled(true);
                page.evaluateJavascript("void 0", result::complete);
                return page;
              });
          return await(result);
        });
    holds(
        "android/webkit/WebSettings.java getDefaultUserAgent",
        () ->
            WebSettings.getDefaultUserAgent(this).matches("Mozilla/5.0 .*Android.* Chrome/\\d+.*"));
    gives(
        "android/webkit/CookieManager.java getInstance",
        "theme=dark",
        () -> {
          CookieManager.getInstance().setCookie("https://a.invalid", "theme=dark; Path=/");
          CookieManager.getInstance().flush();
          return CookieManager.getInstance().getCookie("https://a.invalid/page");
        });
    call(
        "android/webkit/WebStorage.java getInstance",
        () -> WebStorage.getInstance().deleteAllData());
    gives(
        "android/webkit/MimeTypeMap.java getMimeTypeFromExtension",
        "application/pdf",
        () -> MimeTypeMap.getSingleton().getMimeTypeFromExtension("pdf"));
    gives(
        "android/webkit/URLUtil.java guessFileName",
        "a.png",
        () -> URLUtil.guessFileName("https://a.invalid/a", null, "image/png"));
  }
}
