package pinchpoint.desktop.shadows;

import android.content.Context;
import android.os.Handler;
import android.os.Looper;
import android.speech.tts.TextToSpeech;
import android.speech.tts.Voice;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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
    setLanguage(Locale.getDefault());
    addVoice(getVoice());
    if (listener != null) {
      new Handler(Looper.getMainLooper()).post(() -> listener.onInit(TextToSpeech.SUCCESS));
    }
  }

  @Implementation
  protected String getDefaultEngine() {
    return "com.android.tts";
  }

  @Implementation
  protected Locale getLanguage() {
    return getCurrentLanguage();
  }

  @Implementation
  protected Locale getDefaultLanguage() {
    return Locale.getDefault();
  }

  @Implementation
  protected Voice getDefaultVoice() {
    return getVoices().iterator().next();
  }

  @Implementation
  protected Set<Locale> getAvailableLanguages() {
    return new HashSet<>(List.of(Locale.US, Locale.getDefault()));
  }
}
