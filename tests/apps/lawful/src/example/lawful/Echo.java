package example.lawful;

import android.app.Activity;
import android.os.Bundle;
import android.os.ResultReceiver;

/** Answers with the intent that it got, and through the receiver in it. */
@SuppressWarnings("deprecation")
public class Echo extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    getIntent().<ResultReceiver>getParcelableExtra("receiver").send(5, null);
    setResult(RESULT_OK, getIntent());
    finish();
  }
}
