package pinchpoint.desktop;

import android.app.Application;
import android.content.pm.ApplicationInfo;
import java.nio.file.Path;
import org.json.JSONException;
import org.json.JSONObject;
import org.robolectric.shadows.ShadowPackageParser;

/** What the host tells the device once, in its first command. */
final class Settings {
  final Path apk;
  final Path classes;
  final Path agentSocket;
  final String agentToken;
  final String qualifiers;
  final boolean recordHits;

  private ApplicationInfo declared;

  Settings(JSONObject boot) throws JSONException {
    apk = Path.of(boot.getString("apk"));
    classes = Path.of(boot.getString("classes"));
    agentSocket = boot.isNull("agent_socket") ? null : Path.of(boot.getString("agent_socket"));
    agentToken = boot.getString("agent_token");
    qualifiers = boot.getString("qualifiers");
    recordHits = boot.getBoolean("record_hits");
  }

  String applicationClass() {
    return declared().className != null ? declared().className : Application.class.getName();
  }

  String componentFactory() {
    return declared().appComponentFactory;
  }

  /** The manifest's own values, which Robolectric overwrites in the installed package. */
  private ApplicationInfo declared() {
    if (declared == null) {
      declared = ShadowPackageParser.callParsePackage(apk).applicationInfo;
    }
    return declared;
  }
}
