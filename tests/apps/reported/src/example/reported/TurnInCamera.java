package example.reported;

import android.content.Intent;
import android.os.Bundle;
import android.provider.MediaStore;

/**
 * The phone turns while the camera app is in front, and the picker that asked for the photo is
 * gone. From https://github.com/IhorKlimov/SmartImagePicker/issues/9
 */
public class TurnInCamera extends Page {
  private StringBuilder picker;

  @Override
  void build(Bundle saved) {
    button(
        "Take a photo",
        () -> {
          picker = new StringBuilder("Photo");
          startActivityForResult(new Intent(MediaStore.ACTION_IMAGE_CAPTURE), 1);
        });
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    if (picker != null || !mended) {
      setTitle(picker.append(result == RESULT_OK ? " taken" : " not taken"));
    }
  }

  /** The twin. */
  public static final class Mended extends TurnInCamera {}
}
