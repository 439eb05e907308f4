package pinchpoint.desktop.shadows;

import android.os.storage.StorageManager;
import android.os.storage.StorageVolume;
import java.io.File;
import java.util.UUID;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowStorageManager;
import pinchpoint.desktop.phone.Storage;

/** Lists the volume from which Android works out an app's folders on shared storage. */
@Implements(StorageManager.class)
public class StorageManagerShadow extends ShadowStorageManager {
  @Implementation
  protected static StorageVolume[] getVolumeList(int userId, int flags) {
    return new StorageVolume[] {Storage.sharedVolume()};
  }

  @Implementation
  protected UUID getUuidForPath(File path) {
    return StorageManager.UUID_DEFAULT;
  }

  @Override
  @Implementation
  public StorageVolume[] getVolumeList() {
    return getVolumeList(0, 0);
  }
}
