package pinchpoint.weaver.translate;

import com.android.tools.smali.dexlib2.AnnotationVisibility;
import com.android.tools.smali.dexlib2.iface.Annotation;
import com.android.tools.smali.dexlib2.iface.AnnotationElement;
import com.android.tools.smali.dexlib2.iface.BasicAnnotation;
import com.android.tools.smali.dexlib2.iface.value.AnnotationEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.ArrayEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.EncodedValue;
import com.android.tools.smali.dexlib2.iface.value.EnumEncodedValue;
import com.android.tools.smali.dexlib2.iface.value.TypeEncodedValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.MethodVisitor;
import pinchpoint.weaver.dex.Names;

/** The annotations of a class or member. DEX also keeps the JVM's attributes among them. */
final class Annotations {
  private final List<Annotation> visible = new ArrayList<>();
  private final Map<String, Annotation> system = new HashMap<>();

  Annotations(Set<? extends Annotation> all) {
    for (Annotation annotation : all) {
      if (annotation.getVisibility() == AnnotationVisibility.RUNTIME) {
        visible.add(annotation);
      } else if (annotation.getVisibility() == AnnotationVisibility.SYSTEM) {
        system.put(annotation.getType(), annotation);
      }
    }
  }

  /** An element of an annotation in {@code dalvik.annotation}, or null. */
  EncodedValue system(String annotation, String element) {
    Annotation found =
        system.isEmpty() ? null : system.get("Ldalvik/annotation/" + annotation + ";");
    if (found != null) {
      for (AnnotationElement candidate : found.getElements()) {
        if (candidate.getName().equals(element)) {
          return candidate.getValue();
        }
      }
    }
    return null;
  }

  /** The generic signature, or null. */
  String signature() {
    if (!(system("Signature", "value") instanceof ArrayEncodedValue parts)) {
      return null;
    }
    StringBuilder signature = new StringBuilder();
    parts.getValue().forEach(part -> signature.append(Constants.plain(part)));
    return signature.toString();
  }

  String[] exceptions() {
    if (!(system("Throws", "value") instanceof ArrayEncodedValue types)) {
      return null;
    }
    return types.getValue().stream()
        .map(type -> Names.internal(((TypeEncodedValue) type).getValue()))
        .toArray(String[]::new);
  }

  /** Writes those that reflection can see. {@code start} begins one, given its type. */
  void write(Function<String, AnnotationVisitor> start) {
    for (Annotation annotation : visible) {
      writeElements(start.apply(annotation.getType()), annotation);
    }
  }

  /** For an annotation class: writes the default value of one of its methods, if it has one. */
  void writeDefault(String method, MethodVisitor out) {
    if (system("AnnotationDefault", "value") instanceof AnnotationEncodedValue defaults) {
      for (AnnotationElement element : defaults.getElements()) {
        if (element.getName().equals(method)) {
          AnnotationVisitor value = out.visitAnnotationDefault();
          writeValue(value, null, element.getValue());
          value.visitEnd();
        }
      }
    }
  }

  private static void writeElements(AnnotationVisitor out, BasicAnnotation annotation) {
    for (AnnotationElement element : annotation.getElements()) {
      writeValue(out, element.getName(), element.getValue());
    }
    out.visitEnd();
  }

  private static void writeValue(AnnotationVisitor out, String name, EncodedValue value) {
    if (value instanceof AnnotationEncodedValue nested) {
      writeElements(out.visitAnnotation(name, nested.getType()), nested);
    } else if (value instanceof ArrayEncodedValue array) {
      AnnotationVisitor items = out.visitArray(name);
      array.getValue().forEach(item -> writeValue(items, null, item));
      items.visitEnd();
    } else if (value instanceof EnumEncodedValue constant) {
      out.visitEnum(name, constant.getValue().getType(), constant.getValue().getName());
    } else if (Constants.plain(value) != null) {
      out.visit(name, Constants.plain(value));
    }
  }
}
