package example.upsets;

import android.Manifest;
import android.content.pm.PackageManager;
import android.location.LocationManager;
import android.os.Bundle;

/** Any answer to the request for a permission is taken for a yes. */
public class Refused extends Page {
  private static final String LOCATION = Manifest.permission.ACCESS_FINE_LOCATION;

  @Override
  void build(Bundle saved) {
    button(
        "Locate",
        () -> {
          if (checkSelfPermission(LOCATION) == PackageManager.PERMISSION_GRANTED) {
            locate();
          } else {
            requestPermissions(new String[] {LOCATION}, 1);
          }
        });
  }

  @Override
  public void onRequestPermissionsResult(int code, String[] names, int[] results) {
    if (!mended || (results.length > 0 && results[0] == PackageManager.PERMISSION_GRANTED)) {
      locate();
    }
  }

  private void locate() {
    getSystemService(LocationManager.class).getLastKnownLocation(LocationManager.GPS_PROVIDER);
  }

  /** The twin. */
  public static final class Mended extends Refused {}
}
