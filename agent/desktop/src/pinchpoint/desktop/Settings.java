package pinchpoint.desktop;

import java.nio.file.Path;
import org.json.JSONException;
import org.json.JSONObject;

/** What the host tells the device once, in its first command. */
final class Settings {
  /** An APK, or a folder of splits. Null for the rehearsal. */
  final Path apk;

  final Path classes;
  final Path data;
  final Path checkpoints;

  /** Holds the checkpoints' folder of each of the run's desktops, to be read only. May be null. */
  final Path peers;

  final Path agentSocket;
  final String agentToken;
  final String qualifiers;
  final float fontScale;
  final boolean recordHits;
  final boolean hasNetwork;

  Settings(JSONObject boot) throws JSONException {
    apk = pathOf(boot, "apk");
    classes = pathOf(boot, "classes");
    data = pathOf(boot, "data");
    checkpoints = pathOf(boot, "checkpoints");
    peers = pathOf(boot, "peers");
    agentSocket = pathOf(boot, "agent_socket");
    agentToken = boot.optString("agent_token");
    qualifiers = boot.getString("qualifiers");
    fontScale = (float) boot.getDouble("font_scale");
    recordHits = boot.optBoolean("record_hits");
    hasNetwork = boot.optBoolean("has_network");
  }

  private static Path pathOf(JSONObject boot, String name) throws JSONException {
    return boot.isNull(name) ? null : Path.of(boot.getString(name));
  }
}
