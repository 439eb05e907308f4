package pinchpoint.desktop.web;

import android.graphics.Picture;
import android.graphics.Rect;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.view.KeyEvent;
import android.view.View;
import android.view.ViewGroup;
import android.view.textclassifier.TextClassifier;
import android.webkit.WebChromeClient;
import android.webkit.WebSettings;
import android.webkit.WebView;
import android.webkit.WebViewClient;
import android.webkit.WebViewProvider;
import java.util.Objects;
import java.util.Optional;
import org.robolectric.fakes.RoboWebMessagePort;
import org.robolectric.fakes.RoboWebSettings;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;
import pinchpoint.desktop.platform.Calls;

/** What is behind one WebView: it takes its place and its touches, and finishes every load. */
final class BlankPage {
  private static final String BLANK = "about:blank";

  private final WebView view;
  private final WebView.PrivateAccess asView;
  private final WebSettings settings = new RoboWebSettings();
  private final Handler handler = new Handler(Looper.myLooper());
  private WebViewClient client = new WebViewClient();
  private WebChromeClient chrome;
  private History history = History.EMPTY;

  BlankPage(WebView view, WebView.PrivateAccess asView) {
    this.view = view;
    this.asView = asView;
    settings.setUserAgentString(WebEngine.userAgent());
  }

  WebViewProvider provider() {
    WebViewProvider.ViewDelegate delegate = viewCalls().serve(WebViewProvider.ViewDelegate.class);
    WebViewProvider.ScrollDelegate scrolling =
        new Calls().serve(WebViewProvider.ScrollDelegate.class);
    return historyCalls()
        .answer("getViewDelegate", call -> delegate)
        .answer("getScrollDelegate", call -> scrolling)
        .answer("getSettings", call -> settings)
        .accept(
            "setWebViewClient",
            call ->
                client =
                    Objects.requireNonNullElseGet(
                        call.first(WebViewClient.class), WebViewClient::new))
        .accept("setWebChromeClient", call -> chrome = call.first(WebChromeClient.class))
        .answer("getWebViewClient", call -> client)
        .answer("getWebChromeClient", call -> chrome)
        .accept("loadUrl", call -> load(call.first(String.class)))
        .accept("postUrl", call -> load(call.first(String.class)))
        .accept("loadData", call -> load("data:text/html,"))
        .accept(
            "loadDataWithBaseURL", call -> load(Objects.toString(call.first(String.class), BLANK)))
        .accept("evaluateJavaScript", call -> WebEngine.reply(call, "null"))
        .accept(
            "addJavascriptInterface",
            call -> Marks.neverCalled(call.arguments()[0], Rule.WEB_CONTENT.at("JavaScript")))
        .accept(
            "insertVisualStateCallback",
            call ->
                handler.post(
                    () ->
                        call.first(WebView.VisualStateCallback.class)
                            .onComplete((Long) call.arguments()[0])))
        .accept("destroy", call -> handler.removeCallbacksAndMessages(null))
        .answer("getProgress", call -> 100)
        .answer("getScale", call -> view.getResources().getDisplayMetrics().density)
        .answer("getHitTestResult", call -> new WebView.HitTestResult())
        .answer("createWebMessageChannel", call -> RoboWebMessagePort.createPair())
        .answer("getTextClassifier", call -> TextClassifier.NO_OP)
        .answer("capturePicture", call -> new Picture())
        .accept(
            "createPrintDocumentAdapter", call -> Marks.nothing(Rule.WEB_CONTENT.at("printing")))
        .serve(WebViewProvider.class);
  }

  private Calls historyCalls() {
    return new Calls()
        .answer("getUrl", call -> history.url())
        .answer("getOriginalUrl", call -> history.url())
        .answer("getTitle", call -> Objects.toString(history.url(), ""))
        .answer("canGoBack", call -> history.canMove(-1))
        .answer("canGoForward", call -> history.canMove(1))
        .answer("canGoBackOrForward", call -> history.canMove(call.firstInt()))
        .accept("goBack", call -> move(-1))
        .accept("goForward", call -> move(1))
        .accept("goBackOrForward", call -> move(call.firstInt()))
        .accept("reload", call -> move(0))
        .accept(
            "clearHistory",
            call -> history = history.url() == null ? history : History.EMPTY.visit(history.url()))
        .answer("copyBackForwardList", call -> history)
        .answer("saveState", call -> history.save(call.first(Bundle.class)))
        .answer(
            "restoreState",
            call -> {
              history = History.restore(call.first(Bundle.class));
              move(0);
              return history;
            });
  }

  private Calls viewCalls() {
    return new Calls()
        .answer(
            "setFrame",
            call -> {
              Object[] at = call.arguments();
              return asView.super_setFrame((int) at[0], (int) at[1], (int) at[2], (int) at[3]);
            })
        .accept(
            "setLayoutParams",
            call -> asView.super_setLayoutParams(call.first(ViewGroup.LayoutParams.class)))
        .answer(
            "requestFocus",
            call -> asView.super_requestFocus(call.firstInt(), call.first(Rect.class)))
        .answer(
            "dispatchKeyEvent", call -> asView.super_dispatchKeyEvent(call.first(KeyEvent.class)))
        .answer("performLongClick", call -> asView.super_performLongClick())
        .accept("onMeasure", call -> measure((int) call.arguments()[0], (int) call.arguments()[1]))
        .answer("onTouchEvent", call -> true)
        .answer("getHandler", call -> call.arguments()[0])
        .answer("findFocus", call -> call.arguments()[0]);
  }

  private void measure(int width, int height) {
    asView.setMeasuredDimension(View.getDefaultSize(0, width), View.resolveSize(0, height));
  }

  private void load(String url) {
    if (url != null && !url.startsWith("javascript:")) {
      history = history.visit(url);
      move(0);
    }
  }

  private void move(int steps) {
    if (history.canMove(steps)) {
      history = history.move(steps);
      String url = history.url();
      handler.post(() -> announce(url));
    }
  }

  private void announce(String url) {
    client.onPageStarted(view, url, null);
    client.doUpdateVisitedHistory(view, url, false);
    client.onPageCommitVisible(view, url);
    Optional.ofNullable(chrome).ifPresent(each -> each.onReceivedTitle(view, url));
    if (chrome != null) {
      chrome.onProgressChanged(view, 100);
    }
    client.onPageFinished(view, url);
  }
}
