package pinchpoint.desktop.shadows;

import android.content.ClipData;
import android.content.ClipboardManager;
import android.os.TransactionTooLargeException;
import java.util.Objects;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowClipboardManager;
import pinchpoint.desktop.platform.Transaction;

/** Keeps a copy. The app's own text would bring its watchers along into where it is pasted. */
@Implements(ClipboardManager.class)
public class ClipboardManagerShadow extends ShadowClipboardManager {
  @Implementation
  @Override
  protected void setPrimaryClip(ClipData clip) {
    try {
      super.setPrimaryClip(Transaction.send(Objects.requireNonNull(clip), ClipData.CREATOR));
    } catch (TransactionTooLargeException tooLarge) {
      throw new RuntimeException(tooLarge);
    }
  }
}
