package pinchpoint.desktop.shadows;

import android.content.Context;
import android.os.Handler;
import android.os.Looper;
import android.speech.tts.TextToSpeech;
import java.util.Locale;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowTextToSpeech;

/** An engine that starts, and speaks English and the phone's language without a sound. */
@Implements(TextToSpeech.class)
public class TextToSpeechShadow extends ShadowTextToSpeech {
  @Override
  @Implementation
  protected void __constructor__(
      Context context,
      TextToSpeech.OnInitListener listener,
      String engine,
      String packageName,
      boolean useFallback) {
    super.__constructor__(context, listener, engine, packageName, useFallback);
    addLanguageAvailability(Locale.US);
    addLanguageAvailability(Locale.getDefault());
    if (listener != null) {
      new Handler(Looper.getMainLooper()).post(() -> listener.onInit(TextToSpeech.SUCCESS));
    }
  }
}
