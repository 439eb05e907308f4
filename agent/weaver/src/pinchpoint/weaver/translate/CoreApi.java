package pinchpoint.weaver.translate;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.reference.FieldReference;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;

/**
 * The API level at which each member of Android's core library came. One translation serves every
 * level, so a use of a later member is checked when it runs.
 */
final class CoreApi {
  /** A member that not every device has. {@code check} throws what ART would. */
  record Need(int level, Consumer<MethodVisitor> check) {}

  private static final int OLDEST_DEVICE = 26;
  private static final String OBJECT = "Ljava/lang/Object;";

  /** The list leaves these out, and whatever a class inherits from one that is not public. */
  private static final Set<String> OF_OBJECT =
      Set.of(
          "clone",
          "equals",
          "finalize",
          "getClass",
          "hashCode",
          "notify",
          "notifyAll",
          "toString",
          "wait");

  private static final Set<String> PARTLY_LISTED =
      Set.of(
          OBJECT,
          "Ljava/lang/StringBuffer;",
          "Ljava/lang/StringBuilder;",
          "Ljava/time/chrono/HijrahDate;",
          "Ljava/time/chrono/JapaneseDate;",
          "Ljava/time/chrono/MinguoDate;",
          "Ljava/time/chrono/ThaiBuddhistDate;");

  /** By a class's descriptor, which a field's name or a method's name and descriptor may follow. */
  private static final Map<String, Integer> LEVELS = new HashMap<>();

  private static final Set<String> LATE_NAMES = new HashSet<>();

  /** The list knows nothing of this level, so whatever it lacks may have come then. */
  private static final int UNLISTED = read() + 1;

  private CoreApi() {}

  /** Null if every device has the field. */
  static Need needOf(FieldReference field) {
    String owner = field.getDefiningClass();
    int level = owner.startsWith("Ljava") ? LEVELS.getOrDefault(owner + field.getName(), 0) : 0;
    if (!isLaterThanClass(level, owner)) {
      return null;
    }
    String message = "No field %s of type %s in class %s or its superclasses";
    return need(level, "field", message.formatted(field.getName(), field.getType(), owner));
  }

  /** Null if every device has the method, or if it is not the core library's. */
  static Need needOf(MethodReference method, Hierarchy hierarchy) {
    String owner = method.getDefiningClass();
    boolean isCore = LEVELS.containsKey(owner);
    if (!isCore && !LATE_NAMES.contains(method.getName())) {
      return null;
    }
    String member = method.getName() + Names.descriptor(method);
    int level;
    if (!isCore) {
      level = inheritedLevel(method, member, hierarchy);
    } else if (PARTLY_LISTED.contains(owner) || OF_OBJECT.contains(method.getName())) {
      level = LEVELS.getOrDefault(owner + member, 0);
    } else {
      level = LEVELS.getOrDefault(owner + member, UNLISTED);
    }
    if (!isLaterThanClass(level, owner) && Backports.erased(owner).equals(owner)) {
      return null;
    }
    return need(level, method);
  }

  /** For a method that ART finds on no level. */
  static Need never(MethodReference method) {
    return need(Integer.MAX_VALUE, method);
  }

  private static Need need(int level, MethodReference method) {
    String member = method.getName() + Names.descriptor(method);
    String message = "No method %s in class %s or its super classes";
    return need(level, "method", message.formatted(member, method.getDefiningClass()));
  }

  /** Zero if the app declares it, or if one of the framework's classes may. */
  private static int inheritedLevel(MethodReference method, String member, Hierarchy hierarchy) {
    int level = Integer.MAX_VALUE;
    for (String type : hierarchy.ancestry(method.getDefiningClass())) {
      ClassDef own = hierarchy.appClass(type);
      if (LEVELS.containsKey(type)) {
        level = Math.min(level, LEVELS.getOrDefault(type + member, level));
      } else if (own == null ? !type.startsWith("Ljava/") : declares(own, method)) {
        return 0;
      }
    }
    return level == Integer.MAX_VALUE ? 0 : level;
  }

  private static boolean declares(ClassDef type, MethodReference method) {
    for (Method declared : type.getMethods()) {
      if (declared.getName().equals(method.getName())
          && Names.descriptor(declared).equals(Names.descriptor(method))) {
        return true;
      }
    }
    return false;
  }

  /** Where the class is missing too, the device's class loader says so. */
  private static boolean isLaterThanClass(int level, String owner) {
    return level > OLDEST_DEVICE && level > LEVELS.getOrDefault(owner, 0);
  }

  private static Need need(int level, String kind, String message) {
    Call check = Call.toDevice("libcore/Needs", kind, "(ILjava/lang/String;)V");
    return new Need(
        level,
        out -> {
          Kind.INT.push(out, level);
          out.visitLdcInsn(message);
          check.accept(out);
        });
  }

  /** Returns the newest level in the list. */
  private static int read() {
    int newest = 0;
    try (InputStream file = CoreApi.class.getResourceAsStream("core-api.txt")) {
      for (String line : new String(file.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        int space = line.indexOf(' ');
        int level = Integer.parseInt(line.substring(space + 1));
        LEVELS.put(line.substring(0, space), level);
        newest = Math.max(newest, level);
        if (level > OLDEST_DEVICE && line.contains("(") && !line.contains("<init>")) {
          LATE_NAMES.add(line.substring(line.indexOf(';') + 1, line.indexOf('(')));
        }
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    return newest;
  }
}
