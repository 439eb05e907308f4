package pinchpoint.weaver.dex;

import com.android.zipflinger.ZipRepo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** An APK and the DEX files that Android would load from it, in order. */
public record Apk(Path path, List<DexImage> dexFiles) {
  private static final int MAX_DEX_BYTES = 256 << 20;
  private static final Pattern SIGNATURE =
      Pattern.compile("META-INF/(MANIFEST\\.MF|[^/]+\\.(SF|RSA|DSA|EC))|stamp-cert-sha256");

  public static Apk read(Path path) {
    List<DexImage> dexFiles = new ArrayList<>();
    try (ZipRepo zip = new ZipRepo(path)) {
      for (String name; zip.getEntries().containsKey(name = dexName(dexFiles.size())); ) {
        try (InputStream in = zip.getInputStream(name)) {
          byte[] bytes = in.readNBytes(MAX_DEX_BYTES);
          if (bytes.length == MAX_DEX_BYTES) {
            throw new BadInput(name + " is too large to be a DEX file");
          }
          dexFiles.add(new DexImage(bytes));
        }
      }
    } catch (IOException | IllegalStateException damage) {
      throw new BadInput("it is not a readable APK (" + damage.getMessage() + ")");
    }
    return new Apk(path, dexFiles);
  }

  /** The entry name of the DEX file at {@code index}, counted from zero. */
  public static String dexName(int index) {
    return index == 0 ? "classes.dex" : "classes" + (index + 1) + ".dex";
  }

  public static boolean isDex(String entry) {
    return entry.startsWith("classes") && entry.matches("classes\\d*\\.dex");
  }

  public static boolean isSignature(String entry) {
    return SIGNATURE.matcher(entry).matches();
  }
}
