import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import com.android.tools.smali.dexlib2.AccessFlags;
import com.android.tools.smali.dexlib2.HiddenApiRestriction;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.Opcodes;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.immutable.ImmutableClassDef;
import com.android.tools.smali.dexlib2.immutable.ImmutableField;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethod;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethodImplementation;
import com.android.tools.smali.dexlib2.immutable.ImmutableMethodParameter;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction11n;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction11x;
import com.android.tools.smali.dexlib2.writer.io.MemoryDataStore;
import com.android.tools.smali.dexlib2.writer.pool.DexPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes the framework's hierarchy and members as DEX: {@code Outline ANDROID_JAR OUT_JAR}. Methods
 * become native, so that a call either finds a native of ours or says which one it missed.
 */
public final class Outline {
  private static final Pattern WANTED =
      Pattern.compile("(android|javax/microedition|org/apache/http|com/android/internal)/.*class");

  /** libcore's own package, drivers' interfaces, and classes that no source can name. */
  private static final Pattern UNWANTED =
      Pattern.compile(
          "^android/(system|car|net/connectivity|hardware/(radio|\\w+/V\\d\\w+))/"
              + "|\\$(\\d|Stub\\$Proxy|Default\\.)");

  /** Closed to every app on a phone. One such member shows how the agent copes with them all. */
  private static final String BLOCKED = "android/view/GestureDetector.mDoubleTapListener";

  private static final int CLASS_FILE_FLAGS = 0xFFFF;
  private static final int MAX_MEMBERS_PER_DEX = 60_000;
  private static final int API_LEVEL = 29;

  private Outline() {}

  public static void main(String[] arguments) throws IOException {
    try (ZipFile in = new ZipFile(arguments[0]);
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(Path.of(arguments[1])))) {
      out.setLevel(Deflater.BEST_SPEED);
      DexPool pool = new DexPool(Opcodes.forApi(API_LEVEL));
      int members = 0;
      int number = 1;
      for (ZipEntry entry : Collections.list(in.entries())) {
        if (!WANTED.matcher(entry.getName()).matches()
            || UNWANTED.matcher(entry.getName()).find()) {
          continue;
        }
        ClassNode type = new ClassNode();
        new ClassReader(in.getInputStream(entry))
            .accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        int size = Math.max(type.methods.size(), type.fields.size());
        if (members + size > MAX_MEMBERS_PER_DEX) {
          write(pool, number++, out);
          pool = new DexPool(Opcodes.forApi(API_LEVEL));
          members = 0;
        }
        members += size;
        pool.internClass(outline(type));
      }
      write(pool, number, out);
    }
  }

  private static void write(DexPool pool, int number, ZipOutputStream out) throws IOException {
    MemoryDataStore dex = new MemoryDataStore();
    pool.writeTo(dex);
    out.putNextEntry(new ZipEntry("classes" + (number == 1 ? "" : number) + ".dex"));
    out.write(dex.getData());
  }

  private static ClassDef outline(ClassNode type) {
    return new ImmutableClassDef(
        descriptor(type.name),
        type.access & CLASS_FILE_FLAGS & ~ACC_SUPER,
        descriptor(type.superName),
        type.interfaces.stream().map(Outline::descriptor).toList(),
        null,
        null,
        type.fields.stream().map(field -> outline(type, field)).toList(),
        type.methods.stream()
            .filter(method -> (method.access & ACC_PRIVATE) == 0 && !method.name.equals("<clinit>"))
            .map(method -> outline(type, method))
            .toList());
  }

  private static ImmutableField outline(ClassNode owner, FieldNode field) {
    boolean blocked = BLOCKED.equals(owner.name + "." + field.name);
    return new ImmutableField(
        descriptor(owner.name),
        field.name,
        field.desc,
        field.access & CLASS_FILE_FLAGS,
        null,
        null,
        blocked ? Set.of(HiddenApiRestriction.BLACKLIST) : Set.of());
  }

  private static ImmutableMethod outline(ClassNode owner, MethodNode method) {
    int flags = method.access & CLASS_FILE_FLAGS & ~ACC_SYNCHRONIZED;
    boolean isConstructor = method.name.equals("<init>");
    ImmutableMethodImplementation body = null;
    if ((flags & ACC_ABSTRACT) == 0) {
      // ART lets neither of these be native.
      if (isConstructor || (owner.access & ACC_INTERFACE) != 0) {
        flags |= isConstructor ? AccessFlags.CONSTRUCTOR.getValue() : 0;
        body = throwingNull(method);
      } else {
        flags |= ACC_NATIVE;
      }
    }
    return new ImmutableMethod(
        descriptor(owner.name),
        method.name,
        Arrays.stream(Type.getArgumentTypes(method.desc))
            .map(type -> new ImmutableMethodParameter(type.getDescriptor(), null, null))
            .toList(),
        Type.getReturnType(method.desc).getDescriptor(),
        flags,
        null,
        null,
        body);
  }

  private static ImmutableMethodImplementation throwingNull(MethodNode method) {
    int withThis = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
    return new ImmutableMethodImplementation(
        withThis + ((method.access & ACC_STATIC) == 0 ? 1 : 0),
        List.of(
            new ImmutableInstruction11n(Opcode.CONST_4, 0, 0),
            new ImmutableInstruction11x(Opcode.THROW, 0)),
        null,
        null);
  }

  private static String descriptor(String internalName) {
    return "L" + internalName + ";";
  }
}
