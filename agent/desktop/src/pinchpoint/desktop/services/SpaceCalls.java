package pinchpoint.desktop.services;

import android.app.usage.ExternalStorageStats;
import android.app.usage.StorageStats;
import android.content.Context;
import java.io.File;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.phone.Storage;
import pinchpoint.desktop.platform.Calls;

/** What the storage service and the storage statistics say of the space on the one volume. */
final class SpaceCalls {
  private static final long TOTAL_BYTES = 32_000_000_000L;
  private static final long FREE_BYTES = 1L << 30;

  private SpaceCalls() {}

  static Calls calls() {
    return new Calls()
        .answer("getTotalBytes", call -> TOTAL_BYTES)
        .answer("getFreeBytes", call -> FREE_BYTES)
        .answer("getAllocatableBytes", call -> FREE_BYTES)
        .answer("getCacheQuotaBytes", call -> 64L << 20)
        .answer("queryStatsForPackage", call -> usage())
        .answer("queryStatsForUid", call -> usage())
        .answer("queryStatsForUser", call -> usage())
        .answer("queryExternalStatsForUser", call -> new ExternalStorageStats());
  }

  private static StorageStats usage() {
    Context app = RuntimeEnvironment.getApplication();
    StorageStats usage = new StorageStats();
    usage.codeBytes = sizeOf(new File(app.getPackageCodePath()));
    usage.dataBytes = sizeOf(app.getDataDir());
    usage.cacheBytes = sizeOf(app.getCacheDir());
    return usage;
  }

  private static long sizeOf(File file) {
    return file.isFile()
        ? file.length()
        : Storage.childrenOf(file).stream().mapToLong(SpaceCalls::sizeOf).sum();
  }
}
