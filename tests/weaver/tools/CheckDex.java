import com.android.tools.smali.dexlib2.DexFileFactory;
import com.android.tools.smali.dexlib2.analysis.ClassPath;
import com.android.tools.smali.dexlib2.analysis.ClassProvider;
import com.android.tools.smali.dexlib2.dexbacked.DexBackedDexFile;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.MultiDexContainer;
import com.android.tools.smali.dexlib2.immutable.ImmutableClassDef;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Prints each fault of a woven APK against its original: {@code CheckDex ORIGINAL WOVEN}. It uses
 * nothing of the weaver, and takes register types from dexlib2's analyser, which the weaver does
 * not use.
 */
public final class CheckDex {
  private static final int AN_ART_VERSION = 170;

  private CheckDex() {}

  public static void main(String[] arguments) throws IOException {
    Map<String, ClassDef> original = classes(arguments[0]);
    Map<String, ClassDef> woven = classes(arguments[1]);
    ClassProvider provider = type -> original.containsKey(type) ? original.get(type) : blank(type);
    ClassPath path = new ClassPath(List.of(provider), false, AN_ART_VERSION);
    int checked = 0;
    for (ClassDef type : original.values()) {
      Map<Method, Method> after = new HashMap<>();
      woven.get(type.getType()).getMethods().forEach(method -> after.put(method, method));
      for (Method method : type.getMethods()) {
        if (method.getImplementation() != null) {
          new MethodCheck(path, method, after.get(method))
              .faults()
              .forEach(fault -> System.out.println(method + ": " + fault));
          checked++;
        }
      }
    }
    System.out.println("checked " + checked);
  }

  /** Stands for a class of the framework. Both APKs are judged against the same blanks. */
  private static ClassDef blank(String type) {
    String object = "Ljava/lang/Object;";
    String parent = type.equals(object) ? null : object;
    return new ImmutableClassDef(type, 1, parent, null, null, null, null, null);
  }

  private static Map<String, ClassDef> classes(String apk) throws IOException {
    MultiDexContainer<? extends DexBackedDexFile> zip =
        DexFileFactory.loadDexContainer(Path.of(apk).toFile(), null);
    Map<String, ClassDef> classes = new TreeMap<>();
    MultiDexContainer.DexEntry<? extends DexBackedDexFile> entry = zip.getEntry("classes.dex");
    for (int next = 2; entry != null; entry = zip.getEntry("classes" + next++ + ".dex")) {
      entry.getDexFile().getClasses().forEach(type -> classes.putIfAbsent(type.getType(), type));
    }
    return classes;
  }
}
