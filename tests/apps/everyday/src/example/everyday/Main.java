package example.everyday;

import android.app.Activity;
import android.app.PendingIntent;
import android.content.Intent;
import android.content.IntentSender;
import android.os.Bundle;
import android.os.Handler;
import android.os.HandlerThread;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * Each button makes one subject's calls, and lists those that went wrong. A tap on one of those
 * makes it again, with nothing to catch it.
 */
public class Main extends Activity {
  private LinearLayout column;
  private Handler worker;
  private CompletableFuture<Intent> answer;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    HandlerThread thread = new HandlerThread("calls");
    thread.start();
    worker = new Handler(thread.getLooper());
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.setFitsSystemWindows(true);
    setContentView(column);
    Subject[] subjects = {
      new Managers(this),
      new Devices(this),
      new Work(this),
      new Packages(this),
      new Resolving(this),
      new Stores(this),
      new Media(this),
      new Web(this),
      new TextAndGraphics(this),
      new Library(this),
      new LivedIn(this),
      new Refusals(this),
      new RoundTrips(this)
    };
    for (Subject subject : subjects) {
      button(subject.getClass().getSimpleName(), () -> makeAll(subject));
    }
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    answer.complete(data);
  }

  Future<Intent> ask(Intent request) {
    answer = new CompletableFuture<>();
    startActivityForResult(request, 1);
    return answer;
  }

  Future<Intent> ask(PendingIntent request) throws IntentSender.SendIntentException {
    answer = new CompletableFuture<>();
    startIntentSenderForResult(request.getIntentSender(), 1, null, 0, 0, 0);
    return answer;
  }

  private void makeAll(Subject subject) {
    subject.declare();
    subject.calls.forEach(
        (source, call) -> {
          try {
            call.run();
          } catch (Throwable thrown) {
            runOnUiThread(() -> listWrong(source, call, thrown));
          }
        });
    runOnUiThread(() -> row("made " + subject.calls.size()));
  }

  private void listWrong(String source, Subject.Call call, Throwable thrown) {
    button("wrong " + source, () -> Subject.unchecked(call));
    Throwable root = thrown;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    row("because " + root);
  }

  private void button(String text, Runnable action) {
    row(text).setOnClickListener(view -> worker.post(action));
  }

  private TextView row(String text) {
    TextView row = new TextView(this);
    row.setText(text);
    column.addView(row, LinearLayout.LayoutParams.MATCH_PARENT, 20);
    return row;
  }
}
