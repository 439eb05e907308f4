package pinchpoint.weaver.translate;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Tool;

/** Translates APKs to one jar: {@code Translate OUT.jar FRAMEWORK.jar APK...}. */
public final class Translate {
  private Translate() {}

  public static void main(String[] arguments) {
    Tool.run(
        () -> {
          List<Apk> apks = Stream.of(arguments).skip(2).map(Path::of).map(Apk::read).toList();
          try (ZipFile framework = new ZipFile(arguments[1])) {
            Hierarchy hierarchy = new Hierarchy(apks, framework);
            try (AppJar jar = new AppJar(Path.of(arguments[0]), hierarchy)) {
              List<ClassDef> classes = hierarchy.appClasses().stream().filter(jar::takes).toList();
              List<byte[]> translated =
                  classes.parallelStream().map(type -> jar.translate(type, List.of())).toList();
              for (int i = 0; i < classes.size(); i++) {
                jar.add(classes.get(i), translated.get(i));
              }
              jar.addAllButCode(apks);
            }
          }
        });
  }
}
