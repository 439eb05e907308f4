package pinchpoint.weaver.translate;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.zipflinger.BytesSource;
import com.android.zipflinger.ZipArchive;
import com.android.zipflinger.ZipSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipFile;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.dex.Tool;

/** Translates APKs to one jar: {@code Translate OUT.jar FRAMEWORK.jar APK...}. */
public final class Translate {
  /** On the desktop the agent's classes come from our own jars, and outlive the app's. */
  private static final String AGENT = "Lpinchpoint/";

  private static final Pattern NOT_A_JAVA_RESOURCE =
      Pattern.compile(
          "(res|lib)/.*|AndroidManifest\\.xml|resources\\.arsc|META-INF/INDEX\\.LIST|.*(/|\\.class|\\.bundled)");

  private Translate() {}

  public static void main(String[] arguments) {
    Tool.run(
        () -> {
          List<Apk> apks = Stream.of(arguments).skip(2).map(Path::of).map(Apk::read).toList();
          try (ZipFile framework = new ZipFile(arguments[1]);
              ZipArchive jar = new ZipArchive(Path.of(arguments[0]))) {
            addClasses(jar, new Hierarchy(apks, framework));
            addResources(jar, apks);
          }
        });
  }

  private static void addClasses(ZipArchive jar, Hierarchy hierarchy) throws IOException {
    Nesting nesting = new Nesting(hierarchy.appClasses());
    List<ClassDef> classes =
        hierarchy.appClasses().stream().filter(type -> !type.getType().startsWith(AGENT)).toList();
    List<byte[]> translated =
        classes.parallelStream()
            .map(type -> new ClassTranslator(type, hierarchy, nesting).translate())
            .toList();
    for (int i = 0; i < classes.size(); i++) {
      String entry = Names.internal(classes.get(i).getType()) + ".class";
      jar.add(new BytesSource(translated.get(i), entry, Deflater.NO_COMPRESSION));
    }
    // The device gives the app the JDK's class in place of each of these.
    for (String type : hierarchy.bundledCoreTypes()) {
      String entry = Names.internal(type) + ".bundled";
      jar.add(new BytesSource(new byte[0], entry, Deflater.NO_COMPRESSION));
    }
  }

  private static void addResources(ZipArchive jar, List<Apk> apks) throws IOException {
    Set<String> added = new HashSet<>();
    for (Apk apk : apks) {
      ZipSource source = new ZipSource(apk.path());
      for (String entry : source.entries().keySet()) {
        boolean wanted =
            !Apk.isDex(entry)
                && !Apk.isSignature(entry)
                && !NOT_A_JAVA_RESOURCE.matcher(entry).matches();
        if (wanted && added.add(entry)) {
          source.select(entry, entry);
        }
      }
      jar.add(source);
    }
  }
}
