package pinchpoint.desktop.shadows;

import android.compat.Compatibility;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowCompatibility;

/** Android spares an app the changes that came after its target. Robolectric applies them all. */
@Implements(value = Compatibility.class, isInAndroidSdk = false)
public class CompatibilityShadow extends ShadowCompatibility {
  private static final Pattern CHANGE = Pattern.compile("<compat-change ([^>]*)>");
  private static final Set<Long> SPARED = sparedFor(Integer.getInteger("pinchpoint.targetSdk"));

  @Implementation
  protected static boolean isChangeEnabled(long id) {
    return !SPARED.contains(id) && ShadowCompatibility.isChangeEnabled(id);
  }

  /** The framework's jar has a file of changes beside each class that declares some. */
  private static Set<Long> sparedFor(int target) {
    Set<Long> spared = new HashSet<>();
    try (ZipFile jar = new ZipFile(RuntimeEnvironment.getAndroidFrameworkJarPath().toFile())) {
      for (ZipEntry entry :
          jar.stream().filter(each -> each.getName().endsWith("_compat_config.xml")).toList()) {
        try (InputStream file = jar.getInputStream(entry)) {
          Matcher changes = CHANGE.matcher(new String(file.readAllBytes(), StandardCharsets.UTF_8));
          while (changes.find()) {
            String change = changes.group(1);
            if (change.contains("disabled=\"true\"")
                || target < number(change, "enableSinceTargetSdk")
                || target <= number(change, "enableAfterTargetSdk")) {
              spared.add(number(change, "id"));
            }
          }
        }
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    return spared;
  }

  private static long number(String attributes, String name) {
    Matcher value = Pattern.compile("\\b" + name + "=\"(\\d+)\"").matcher(attributes);
    return value.find() ? Long.parseLong(value.group(1)) : -1;
  }
}
