package cases;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonSyntaxException;
import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Drives a real library, whose reflection needs annotations and generic signatures. */
public final class Json {
  static final class Stroke {
    @SerializedName("a_name")
    String name;

    Map<String, List<Float>> path;
    long time;
  }

  private Json() {}

  public static Object run() {
    Gson gson = new GsonBuilder().serializeNulls().create();
    Map<String, Object> seen = new TreeMap<>();
    for (int round = 0; round < 2000; round++) {
      String text = "{a_name: 'pinch\\n', path: {x: [1, 2.5e1]}, time: " + round + "000000000}";
      Stroke stroke = gson.fromJson(text, Stroke.class);
      seen.put("stroke", gson.toJson(stroke));
      seen.put("first", stroke.path.get("x").get(0).getClass().getName());
    }
    try {
      gson.fromJson("{time: [", Stroke.class);
    } catch (JsonSyntaxException expected) {
      seen.put("error", expected.getCause().getClass().getName());
    }
    return seen;
  }
}
