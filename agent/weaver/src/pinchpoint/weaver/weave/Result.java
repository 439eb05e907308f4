package pinchpoint.weaver.weave;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder that {@link WeaveForJvm} fills, from which it serves the app's next build too. */
record Result(Path folder) {
  /**
   * What came of one DEX file.
   *
   * @param key a hash of all that its classes and its entries in the map were made from
   * @param mapStart where its entries start in {@link ProbeMap#readEntries}
   */
  record Part(String key, Planner.Layout layout, int mapStart, int mapEnd) {}

  Path jar() {
    return folder.resolve("classes.jar");
  }

  Path map() {
    return folder.resolve("app.probemap");
  }

  List<Part> readParts() throws IOException {
    return List.of(new Gson().fromJson(Files.readString(parts()), Part[].class));
  }

  void writeParts(List<Part> parts) throws IOException {
    Files.writeString(parts(), new Gson().toJson(parts));
  }

  private Path parts() {
    return folder.resolve("parts.json");
  }
}
