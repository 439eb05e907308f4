package example.lawful;

import android.app.Activity;
import android.os.Bundle;
import android.os.ResultReceiver;

/** Answers with the intent that it got, and through the receiver in it. */
public class Echo extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    getIntent().getParcelableExtra("receiver", ResultReceiver.class).send(5, null);
    setResult(RESULT_OK, getIntent());
    finish();
  }
}
