package pinchpoint.desktop.surfaces;

import android.webkit.WebView;
import android.webkit.WebViewProvider;
import java.lang.reflect.Proxy;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowWebView;
import org.robolectric.util.ReflectionHelpers;

/** A blank page that takes its place in the layout, consumes touches and finishes loading. */
@Implements(WebView.class)
public class WebViewShadow extends ShadowWebView {
  @RealObject private WebView view;
  private boolean created;

  @Override
  @Implementation
  public void ensureProviderCreated() {
    if (created) {
      return;
    }
    created = true;
    performSuccessfulPageLoadClientCallbacks();
    WebViewProvider blank = ReflectionHelpers.createDeepProxy(WebViewProvider.class);
    WebViewProvider.ViewDelegate delegate = viewDelegate(view.new PrivateAccess());
    Object provider =
        Proxy.newProxyInstance(
            WebView.class.getClassLoader(),
            new Class<?>[] {WebViewProvider.class},
            (proxy, method, arguments) ->
                method.getName().equals("getViewDelegate")
                    ? delegate
                    : method.invoke(blank, arguments));
    ReflectionHelpers.setField(WebView.class, view, "mProvider", provider);
  }

  private static WebViewProvider.ViewDelegate viewDelegate(WebView.PrivateAccess asView) {
    return (WebViewProvider.ViewDelegate)
        Proxy.newProxyInstance(
            WebView.class.getClassLoader(),
            new Class<?>[] {WebViewProvider.ViewDelegate.class},
            (proxy, method, at) ->
                switch (method.getName()) {
                  case "setFrame" ->
                      asView.super_setFrame((int) at[0], (int) at[1], (int) at[2], (int) at[3]);
                  case "onTouchEvent" -> true;
                  case "onApplyWindowInsets" -> at[0];
                  default ->
                      ReflectionHelpers.defaultValueForType(method.getReturnType().getName());
                });
  }
}
