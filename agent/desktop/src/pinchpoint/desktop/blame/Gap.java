package pinchpoint.desktop.blame;

import java.util.Map;
import org.json.JSONObject;

/** One place where the app met a {@link Rule}. */
public record Gap(String rule, String detail) {
  private static final int MAX_DETAIL_CHARS = 200;

  public JSONObject toJson() {
    String shown = detail.lines().findFirst().orElse("");
    // A cut could leave a part of a secret, which the host would no longer recognise.
    return new JSONObject(
        Map.of("rule", rule, "detail", shown.length() > MAX_DETAIL_CHARS ? "" : shown));
  }
}
