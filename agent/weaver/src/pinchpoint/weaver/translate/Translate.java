package pinchpoint.weaver.translate;

import com.googlecode.d2j.dex.BaseDexExceptionHandler;
import com.googlecode.d2j.dex.Dex2jar;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;

/** Translates the DEX files of APKs to a jar: {@code Translate OUT.jar APK...}. */
public final class Translate {
  private Translate() {}

  public static void main(String[] arguments) throws IOException {
    Path out = Path.of(arguments[0]);
    try (FileSystem jar = FileSystems.newFileSystem(out, Map.of("create", "true"))) {
      for (int i = arguments.length - 1; i > 0; i--) {
        Dex2jar.from(arguments[i])
            .withExceptionHandler(new BaseDexExceptionHandler())
            .skipDebug(false)
            .dontSanitizeNames(true)
            .doTranslate(jar.getPath("/"));
      }
    }
  }
}
