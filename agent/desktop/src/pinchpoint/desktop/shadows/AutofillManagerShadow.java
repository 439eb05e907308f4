package pinchpoint.desktop.shadows;

import android.view.View;
import android.view.autofill.AutofillManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowAutofillManager;

/** There is no autofill service, and Android 11 does not check for one on this path. */
@Implements(AutofillManager.class)
public class AutofillManagerShadow extends ShadowAutofillManager {
  @Implementation(minSdk = 30, maxSdk = 30)
  protected boolean startAutofillIfNeededLocked(View view) {
    return false;
  }
}
