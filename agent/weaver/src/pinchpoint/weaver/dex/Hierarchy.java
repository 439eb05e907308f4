package pinchpoint.weaver.dex;

import com.android.tools.smali.dexlib2.AccessFlags;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;

/** The classes of an app, over those of Android and the JDK, which are read on demand. */
public final class Hierarchy {
  private record Header(boolean isInterface, List<String> supertypes) {}

  private static final Header MISSING = new Header(false, List.of());

  private final Map<String, ClassDef> app = new LinkedHashMap<>();
  private final Map<String, Header> headers = new ConcurrentHashMap<>();
  private final Set<String> bundledCoreTypes = new TreeSet<>();
  private final ZipFile framework;

  public Hierarchy(List<Apk> apks, ZipFile framework) {
    this.framework = framework;
    for (Apk apk : apks) {
      for (DexImage dex : apk.dexFiles()) {
        for (ClassDef type : dex.getClasses()) {
          if (!isHiddenByPlatform(type.getType())) {
            app.putIfAbsent(type.getType(), type);
          } else if (type.getType().startsWith("Ljava/")) {
            bundledCoreTypes.add(type.getType());
          }
        }
      }
    }
  }

  /** The classes that Android would take from the app: of two with one name, the first. */
  public Collection<ClassDef> appClasses() {
    return app.values();
  }

  /** The app's own classes under {@code java}. ART would load them, and the JVM may not. */
  public Set<String> bundledCoreTypes() {
    return bundledCoreTypes;
  }

  /** Null if the app does not define it. */
  public ClassDef appClass(String type) {
    return app.get(type);
  }

  /** False only if no device has it. Some have later Android classes, and Apache's HTTP client. */
  public boolean mayExist(String type) {
    return header(type) != MISSING
        || Stream.of("Landroid/", "Ljava/", "Lorg/apache/").anyMatch(type::startsWith);
  }

  public boolean isInterface(String type) {
    return header(type).isInterface();
  }

  /** The type itself, and all that it extends or implements. */
  public Set<String> ancestry(String type) {
    return ancestry(List.of(type));
  }

  public Set<String> ancestry(Collection<String> types) {
    Set<String> found = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(types);
    while (!pending.isEmpty()) {
      String next = pending.pop();
      if (found.add(next)) {
        pending.addAll(header(next).supertypes());
      }
    }
    return found;
  }

  /** The class and its superclasses, nearest first, as far as the app defines them. */
  public List<ClassDef> appSuperclasses(String type) {
    List<ClassDef> chain = new ArrayList<>();
    for (ClassDef next = app.get(type); next != null && !chain.contains(next); ) {
      chain.add(next);
      next = app.get(next.getSuperclass());
    }
    return chain;
  }

  /** R8 adds empty stand-ins for newer framework classes, which lose to the real ones. */
  private boolean isHiddenByPlatform(String type) {
    return type.startsWith("Ljava/")
        || (type.startsWith("Landroid/") || type.startsWith("Ldalvik/"))
            && framework.getEntry(classFile(type)) != null;
  }

  private Header header(String type) {
    return headers.computeIfAbsent(type, this::readHeader);
  }

  private Header readHeader(String type) {
    ClassDef own = app.get(type);
    if (own != null) {
      List<String> supertypes = new ArrayList<>(own.getInterfaces());
      if (own.getSuperclass() != null) {
        supertypes.add(own.getSuperclass());
      }
      return new Header(AccessFlags.INTERFACE.isSet(own.getAccessFlags()), supertypes);
    }
    try (InputStream in = openPlatformClass(classFile(type))) {
      if (in == null) {
        return MISSING;
      }
      ClassReader reader = new ClassReader(in);
      List<String> supertypes =
          Stream.concat(Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
              .map(Names::type)
              .toList();
      return new Header(AccessFlags.INTERFACE.isSet(reader.getAccess()), supertypes);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private InputStream openPlatformClass(String file) throws IOException {
    ZipEntry entry = framework.getEntry(file);
    return entry != null
        ? framework.getInputStream(entry)
        : ClassLoader.getPlatformClassLoader().getResourceAsStream(file);
  }

  private static String classFile(String type) {
    return Names.internal(type) + ".class";
  }
}
