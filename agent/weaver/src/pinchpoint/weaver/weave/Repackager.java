package pinchpoint.weaver.weave;

import com.android.zipflinger.BytesSource;
import com.android.zipflinger.Entry;
import com.android.zipflinger.ZipArchive;
import com.android.zipflinger.ZipSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import pinchpoint.weaver.dex.Apk;

/** Writes an APK with new DEX files and no signature. Every other entry is copied as it is. */
final class Repackager {
  /** Android maps stored libraries straight from the APK. This suits 4 and 16 KiB pages. */
  static final int LIBRARY_ALIGNMENT = 16 << 10;

  private static final int ALIGNMENT = 4;

  private Repackager() {}

  static void write(Path original, List<byte[]> dexFiles, Path out) throws IOException {
    ZipSource source = new ZipSource(original);
    for (Entry entry : source.entries().values()) {
      String name = entry.getName();
      // A baseline profile names DEX files by checksum, so Android would warn of a stale one.
      boolean isStale = Apk.isSignature(name) || name.startsWith("assets/dexopt/baseline.prof");
      if (!Apk.isDex(name) && !isStale && !entry.isDirectory()) {
        int alignment = name.endsWith(".so") ? LIBRARY_ALIGNMENT : ALIGNMENT;
        source.select(
            name, name, ZipSource.COMPRESSION_NO_CHANGE, entry.isCompressed() ? 0 : alignment);
      }
    }
    Entry firstDex = source.entries().get(Apk.dexName(0));
    boolean stored = firstDex != null && !firstDex.isCompressed();
    try (ZipArchive apk = new ZipArchive(out)) {
      apk.add(source);
      for (int i = 0; i < dexFiles.size(); i++) {
        int level = stored ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED;
        BytesSource dex = new BytesSource(dexFiles.get(i), Apk.dexName(i), level);
        dex.align(ALIGNMENT);
        apk.add(dex);
      }
    }
  }
}
