package pinchpoint.core;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * The store that woven probes write to: a header, then a byte for each probe, in a memory-mapped
 * file. The kernel owns those pages, so nothing needs flushing and no kind of death loses a hit.
 */
public final class Probes {
  static final int HEADER_BYTES = 144;

  private static final String FOLDER_PROPERTY = "pinchpoint.probes";
  private static final String MAGIC = "PINCHHIT";
  private static final int FORMAT = 1;
  private static final int UIDS_PER_USER = 100_000;
  private static final int MAX_NAME_BYTES = 160;

  /** On the desktop the app's classes start afresh many times in one process. */
  private static final Map<String, ByteBuffer> opened = new HashMap<>();

  private static volatile File folderInUse;

  private Probes() {}

  /**
   * The bytes of this process's probes. This runs before the app has a Context, and never throws.
   *
   * @param apkHash the original app's SHA-256, in hexadecimal
   * @param layoutHash as long, and different for each way of weaving that app
   */
  public static synchronized ByteBuffer open(
      String appPackage, String apkHash, String layoutHash, int count) {
    ByteBuffer hits = opened.get(layoutHash);
    if (hits == null) {
      ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
      header.put(MAGIC.getBytes(StandardCharsets.US_ASCII)).putInt(FORMAT).putInt(count);
      header.put((apkHash + layoutHash).getBytes(StandardCharsets.US_ASCII));
      try {
        // A process finds its own file again after a restart, and adds to it.
        String name = processName() + "-" + layoutHash.substring(0, 16) + ".hits";
        folderInUse = folder(appPackage);
        hits = map(folderInUse, name, header.array(), count);
      } catch (IOException | RuntimeException failure) {
        // An isolated process has no folder at all, and the app must still run.
        System.err.println("pinchpoint: this process's coverage will be lost: " + failure);
        hits = ByteBuffer.allocate(count);
      }
      opened.put(layoutHash, hits);
      if (System.getProperty(FOLDER_PROPERTY) == null) {
        // Nobody else can read the app's own folder, so the agent hands the files out.
        Hooks.appRuns();
      }
    }
    return hits;
  }

  /** Null until a probe has run. */
  static File folderInUse() {
    return folderInUse;
  }

  private static ByteBuffer map(File folder, String name, byte[] header, int count)
      throws IOException {
    folder.mkdirs();
    // An interrupted thread cannot map a file, and any thread may run the first probe.
    boolean interrupted = Thread.interrupted();
    try (RandomAccessFile file = new RandomAccessFile(new File(folder, name), "rw")) {
      file.write(header);
      file.setLength((long) header.length + count);
      return file.getChannel().map(FileChannel.MapMode.READ_WRITE, header.length, count);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static File folder(String appPackage) {
    String chosen = System.getProperty(FOLDER_PROPERTY);
    if (chosen != null) {
      return new File(chosen);
    }
    int user = android.os.Process.myUid() / UIDS_PER_USER;
    return new File("/data/user/" + user + "/" + appPackage + "/pinchpoint");
  }

  /** Such as {@code com.example.app_remote}. */
  static String processName() {
    byte[] command = new byte[MAX_NAME_BYTES];
    try (InputStream in = new FileInputStream("/proc/self/cmdline")) {
      String all = new String(command, 0, Math.max(0, in.read(command)), StandardCharsets.US_ASCII);
      return new File(all.split("\0", -1)[0]).getName().replaceAll("[^\\w.]", "_");
    } catch (IOException noProcFolder) {
      return "process";
    }
  }
}
