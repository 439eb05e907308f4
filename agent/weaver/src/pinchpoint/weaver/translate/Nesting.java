package pinchpoint.weaver.translate;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.iface.value.ArrayEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.EncodedValue;
import com.android.tools.smali.dexlib2.iface.value.IntEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.MethodEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.StringEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.TypeEncodedValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import pinchpoint.weaver.dex.Names;

/**
 * Which classes are nested in which. The JVM's reflection fails unless the inner and the outer
 * class both say so, while in DEX the inner one's word is enough.
 */
final class Nesting {
  private record Nested(
      String name, String simpleName, int access, String outer, MethodReference method) {
    boolean isMember() {
      return simpleName != null && method == null;
    }

    void declare(ClassVisitor out) {
      out.visitInnerClass(name, isMember() ? outer : null, simpleName, access);
    }
  }

  private final Map<String, Nested> byName = new HashMap<>();
  private final Map<String, List<Nested>> byOuter = new HashMap<>();

  Nesting(Collection<ClassDef> classes) {
    for (ClassDef type : classes) {
      Nested nested = read(type);
      if (nested != null && !nested.name().equals(nested.outer())) {
        byName.put(nested.name(), nested);
        byOuter.computeIfAbsent(nested.outer(), outer -> new ArrayList<>()).add(nested);
      }
    }
    Set<String> defined = classes.stream().map(ClassDef::getType).collect(Collectors.toSet());
    classes.forEach(type -> addMissingMembers(type, defined));
  }

  /** Listing a class's members fails on ART if one of them is missing. */
  private void addMissingMembers(ClassDef type, Set<String> defined) {
    String outer = Names.internal(type.getType());
    if (new Annotations(type.getAnnotations()).system("MemberClasses", "value")
        instanceof ArrayEncodedValue members) {
      for (EncodedValue each : members.getValue()) {
        if (each instanceof TypeEncodedValue member && !defined.contains(member.getValue())) {
          String name = Names.internal(member.getValue());
          Nested missing =
              new Nested(name, name.substring(name.lastIndexOf('$') + 1), 0, outer, null);
          byOuter.computeIfAbsent(outer, key -> new ArrayList<>()).add(missing);
        }
      }
    }
  }

  boolean isNested(String name) {
    return byName.containsKey(name);
  }

  /** All that the classes within this one add to it. */
  void describeMembers(String name, StringBuilder text) {
    for (Nested inner : byOuter.getOrDefault(name, List.of())) {
      text.append(inner.isMember()).append(inner.access());
      AppJar.describe(text, name, inner.name(), inner.simpleName());
    }
  }

  void write(String name, ClassVisitor out) {
    Nested self = byName.get(name);
    if (self != null) {
      if (self.method() != null) {
        out.visitOuterClass(self.outer(), self.method().getName(), Names.descriptor(self.method()));
      } else if (!self.isMember()) {
        out.visitOuterClass(self.outer(), null, null);
      }
      self.declare(out);
    }
    byOuter.getOrDefault(name, List.of()).forEach(inner -> inner.declare(out));
  }

  private static Nested read(ClassDef type) {
    Annotations annotations = new Annotations(type.getAnnotations());
    if (!(annotations.system("InnerClass", "accessFlags") instanceof IntEncodedValue declared)) {
      return null;
    }
    // R8 can call a class public here and not in its own flags, which breaks the JVM's proxies.
    int access = declared.getValue() & (type.getAccessFlags() | ~Opcodes.ACC_PUBLIC);
    String name = Names.internal(type.getType());
    String simpleName =
        annotations.system("InnerClass", "name") instanceof StringEncodedValue text
            ? text.getValue()
            : null;
    if (annotations.system("EnclosingMethod", "value") instanceof MethodEncodedValue method) {
      String outer = Names.internal(method.getValue().getDefiningClass());
      return new Nested(name, simpleName, access, outer, method.getValue());
    } else if (annotations.system("EnclosingClass", "value") instanceof TypeEncodedValue outer) {
      return new Nested(name, simpleName, access, Names.internal(outer.getValue()), null);
    }
    return null;
  }
}
