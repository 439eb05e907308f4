package example.phone;

import android.content.Intent;
import android.net.Uri;
import android.os.Bundle;

/** Sends its user to other apps, and notes what it is told meanwhile. */
public class Visits extends Panel {
  private final Intent page = new Intent(Intent.ACTION_VIEW, Uri.parse("https://example.org"));
  private boolean insists;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Browse", () -> startActivity(page));
    button("Ask", () -> startActivityForResult(page, 1));
    button("Permit", () -> requestPermissions(new String[] {"android.permission.CAMERA"}, 2));
    button(
        "Insist",
        () -> {
          insists = true;
          startActivity(page);
        });
  }

  @Override
  public void onTopResumedActivityChanged(boolean isOnTop) {
    note(isOnTop ? "top" : "below");
    if (isOnTop && insists) {
      startActivity(page);
    }
  }

  @Override
  protected void onStop() {
    super.onStop();
    note("stopped");
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    note("result");
  }
}
