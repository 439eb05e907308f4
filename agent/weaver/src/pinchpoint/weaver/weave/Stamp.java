package pinchpoint.weaver.weave;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * Ties probe data to its map. Two weavings of an app have the same stamp, and so can be merged,
 * whenever their probes mean the same, whatever options led to that.
 */
record Stamp(String apkHash, String layoutHash, int probes) {
  static Stamp of(Request.Probes request, List<ClassWeaver> classes) {
    StringBuilder layout =
        new StringBuilder(request.apkHash() + request.weaverVersion() + request.granularity());
    int probes = 0;
    for (ClassWeaver type : classes) {
      for (MethodWeaver method : type.methods()) {
        layout.append(' ').append(method.firstProbe()).append('+').append(method.probeCount());
        probes = Math.max(probes, method.firstProbe() + method.probeCount());
      }
    }
    try {
      byte[] text = layout.toString().getBytes(StandardCharsets.US_ASCII);
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text);
      return new Stamp(request.apkHash(), HexFormat.of().formatHex(hash), probes);
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
