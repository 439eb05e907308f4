package pinchpoint.desktop;

import java.nio.file.Path;
import org.json.JSONException;
import org.json.JSONObject;

/** What the host tells the device once, in its first command. */
final class Settings {
  /** An APK, or a folder of splits. */
  final Path apk;

  final Path classes;
  final Path data;
  final Path agentSocket;
  final String agentToken;
  final String qualifiers;
  final boolean recordHits;

  Settings(JSONObject boot) throws JSONException {
    apk = Path.of(boot.getString("apk"));
    classes = Path.of(boot.getString("classes"));
    data = boot.isNull("data") ? null : Path.of(boot.getString("data"));
    agentSocket = boot.isNull("agent_socket") ? null : Path.of(boot.getString("agent_socket"));
    agentToken = boot.getString("agent_token");
    qualifiers = boot.getString("qualifiers");
    recordHits = boot.getBoolean("record_hits");
  }
}
