package example.crashes;

import android.animation.ValueAnimator;
import android.os.Handler;
import android.os.Looper;
import android.view.View;
import android.webkit.WebView;
import android.widget.Toast;
import java.net.InetAddress;

/** Calls on the wrong thread. */
@SuppressWarnings("deprecation")
final class Threads extends Subject {
  Threads(Main app) {
    super(app);
    crash(
        "Main look-up",
        "NetworkOnMainThreadException",
        "Inet6AddressImpl.java lookupHostByName",
        () -> InetAddress.getByName("localhost"));
    crash(
        "View thread",
        "CalledFromWrongThreadException",
        "ViewRootImpl.java checkThread",
        () -> inBackground(() -> app.grid.addView(new View(app))));
    crash(
        "No looper",
        "RuntimeException: Looper.prepare",
        "Handler.java Handler",
        () -> inBackground(Handler::new));
    crash(
        "Toast thread",
        "NullPointerException: toast on a thread",
        "Toast.java getLooper",
        () -> inBackground(() -> Toast.makeText(app, "Hello", Toast.LENGTH_SHORT)));
    crash(
        "Animator thread",
        "AndroidRuntimeException: Looper threads",
        "ValueAnimator.java start",
        () -> inBackground(() -> ValueAnimator.ofInt(0, 1).start()));
    crash(
        "Web thread",
        "RuntimeException: WebView method",
        "WebView.java checkThread",
        () -> {
          WebView web = new WebView(app);
          inBackground(() -> web.loadUrl("about:blank"));
        });
    crash(
        "Second looper",
        "RuntimeException: Only one Looper",
        "Looper.java prepare",
        Looper::prepare);
    crash(
        "Quit main",
        "IllegalStateException: not allowed to quit",
        "MessageQueue.java quit",
        () -> Looper.getMainLooper().quit());
    crash(
        "Task twice",
        "IllegalStateException: Cannot execute",
        "AsyncTask.java executeOnExecutor",
        () ->
            new android.os.AsyncTask<Void, Void, Void>() {
              @Override
              protected Void doInBackground(Void... nothing) {
                return null;
              }
            }.execute().execute());
  }
}
