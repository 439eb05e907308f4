package pinchpoint.desktop.libcore;

import android.os.Build;
import java.util.Map;

/** The system properties that are the same on every phone. Libraries tell Android by them. */
public final class SystemProperties {
  // On any other version, MultiDex sets out to patch Dalvik's class loader.
  private static final String ART_VERSION = "2.1.0";
  private static final String VENDOR = "The Android Project";
  private static final Map<String, String> FIXED =
      Map.ofEntries(
          Map.entry("java.class.path", "."),
          Map.entry("java.class.version", "50.0"),
          Map.entry("java.runtime.name", "Android Runtime"),
          Map.entry("java.runtime.version", "0.9"),
          Map.entry("java.specification.name", "Dalvik Core Library"),
          Map.entry("java.specification.vendor", VENDOR),
          Map.entry("java.specification.version", "0.9"),
          Map.entry("java.vendor", VENDOR),
          Map.entry("java.vendor.url", "http://www.android.com/"),
          Map.entry("java.version", "0"),
          Map.entry("java.vm.name", "Dalvik"),
          Map.entry("java.vm.specification.name", "Dalvik Virtual Machine Specification"),
          Map.entry("java.vm.specification.vendor", VENDOR),
          Map.entry("java.vm.specification.version", "0.9"),
          Map.entry("java.vm.vendor", VENDOR),
          Map.entry("java.vm.vendor.url", "http://www.android.com/"),
          Map.entry("java.vm.version", ART_VERSION),
          Map.entry("os.arch", "x86_64"));

  private SystemProperties() {}

  public static String get(String name, String fallback) {
    String own = System.getProperty(name);
    if (own == null && name.equals("http.agent")) {
      return "Dalvik/%s (Linux; U; Android %s; %s Build/%s)"
          .formatted(ART_VERSION, Build.VERSION.RELEASE, Build.MODEL, Build.ID);
    } else if (name.equals("java.io.tmpdir")) {
      return TempFiles.usualFolder().getPath();
    }
    return FIXED.getOrDefault(name, own == null ? fallback : own);
  }
}
