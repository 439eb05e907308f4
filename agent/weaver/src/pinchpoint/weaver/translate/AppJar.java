package pinchpoint.weaver.translate;

import com.android.tools.smali.dexlib2.dexbacked.DexBackedClassDef;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.zipflinger.BytesSource;
import com.android.zipflinger.ZipArchive;
import com.android.zipflinger.ZipSource;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.DexImage;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.dex.ProbedCode;

/** Writes the jar from which the desktop loads an app. */
public final class AppJar implements Closeable {
  /** On the desktop the agent's classes come from our own jars, and outlive the app's. */
  private static final String AGENT = "Lpinchpoint/";

  private static final Pattern NOT_A_JAVA_RESOURCE =
      Pattern.compile(
          "(res|lib)/.*|AndroidManifest\\.xml|resources\\.arsc|META-INF/INDEX\\.LIST|.*(/|\\.class|\\.bundled)");

  private final Hierarchy hierarchy;
  private final Nesting nesting;
  private final ZipArchive jar;

  public AppJar(Path path, Hierarchy hierarchy) throws IOException {
    this.hierarchy = hierarchy;
    nesting = new Nesting(hierarchy.appClasses());
    jar = new ZipArchive(path);
  }

  /** Whether a class of this name would be loaded from the app. */
  public boolean takes(ClassDef type) {
    return hierarchy.appClass(type.getType()) != null && !type.getType().startsWith(AGENT);
  }

  /**
   * Any thread may call this.
   *
   * @param probes for each method in order, with null where there are none; or empty
   */
  public byte[] translate(ClassDef type, List<ProbedCode> probes) {
    return new ClassTranslator(type, probes, hierarchy, nesting).translate();
  }

  /**
   * All that the translation of a DEX file learns from the app's other files. Whatever the
   * translator comes to ask of another class must be added here, or a later build gets stale code.
   */
  public String surroundingsOf(DexImage dex) {
    StringBuilder text = new StringBuilder();
    List<String> named = dex.getTypeSection().stream().filter(t -> t.startsWith("L")).toList();
    for (String type : new TreeSet<>(hierarchy.ancestry(named))) {
      if (!(hierarchy.appClass(type) instanceof DexBackedClassDef other)) {
        continue;
      }
      if (other.dexFile == dex) {
        nesting.describeMembers(Names.internal(type), text);
        continue;
      }
      describe(text.append('\n').append(other.getAccessFlags()), type, other.getSuperclass());
      other.getInterfaces().forEach(each -> describe(text, each));
      for (Method method : other.getMethods()) {
        text.append('(').append(method.getAccessFlags());
        describe(text, method.getName(), Names.descriptor(method));
      }
    }
    return text.toString();
  }

  /** With their lengths, so that no name can pass for two. */
  static void describe(StringBuilder text, String... names) {
    for (String name : names) {
      text.append(' ').append(name == null ? -1 : name.length()).append(':').append(name);
    }
  }

  /** Takes the classes as they are in another jar. */
  public void copy(Path from, List<? extends ClassDef> classes) throws IOException {
    ZipSource source = new ZipSource(from);
    classes.forEach(type -> source.select(entryOf(type), entryOf(type)));
    jar.add(source);
  }

  public void add(ClassDef type, byte[] code) throws IOException {
    add(entryOf(type), code);
  }

  public void addAllButCode(List<Apk> apks) throws IOException {
    // The device gives the app the JDK's class in place of each of these.
    for (String type : hierarchy.bundledCoreTypes()) {
      add(Names.internal(type) + ".bundled", new byte[0]);
    }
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

  @Override
  public void close() throws IOException {
    jar.close();
  }

  private static String entryOf(ClassDef type) {
    return Names.internal(type.getType()) + ".class";
  }

  private void add(String entry, byte[] content) throws IOException {
    jar.add(new BytesSource(content, entry, Deflater.NO_COMPRESSION));
  }
}
