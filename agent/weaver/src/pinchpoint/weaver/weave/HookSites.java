package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.ReferenceType;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.instruction.ReferenceInstruction;
import com.android.tools.smali.dexlib2.iface.instruction.VariableRegisterInstruction;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.util.MethodUtil;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pinchpoint.core.Callback;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Names;

/** Finds the app's implementations of each {@link Callback}, and its calls that feed a detector. */
final class HookSites {
  private static final Set<String> DETECTORS =
      Set.of("Landroid/view/GestureDetector;", "Landroid/view/ScaleGestureDetector;");
  private static final String FEED = "(Landroid/view/MotionEvent;)Z";

  private final Hierarchy hierarchy;
  private final Set<String> callbacks = new HashSet<>();
  private final Set<String> names = new HashSet<>();

  HookSites(Hierarchy hierarchy) {
    this.hierarchy = hierarchy;
    Map<String, List<Callback>> byOwner =
        Stream.of(Callback.values()).collect(Collectors.groupingBy(each -> Names.type(each.owner)));
    for (ClassDef type : hierarchy.appClasses()) {
      Set<String> ancestry = hierarchy.ancestry(type.getType());
      for (String ancestor : ancestry) {
        for (Callback callback : byOwner.getOrDefault(ancestor, List.of())) {
          // Any ancestor may supply the method, even one that knows nothing of the callback.
          ancestry.forEach(supplier -> expect(supplier, callback));
        }
      }
    }
  }

  boolean isCallback(Method method) {
    return names.contains(method.getName())
        && !MethodUtil.isDirect(method)
        && callbacks.contains(Names.qualified(method));
  }

  /**
   * True once for each activity that is made: of the app's classes, the one nearest to Android's.
   */
  boolean makesActivity(Method method) {
    if (!method.getName().equals("<init>")) {
      return false;
    }
    ClassDef type = hierarchy.appClass(method.getDefiningClass());
    return type != null
        && hierarchy.appClass(type.getSuperclass()) == null
        && hierarchy.ancestry(type.getType()).contains("Landroid/app/Activity;");
  }

  boolean feedsDetector(Instruction instruction) {
    return instruction.getOpcode().referenceType == ReferenceType.METHOD
        && ((ReferenceInstruction) instruction).getReference() instanceof MethodReference called
        && called.getName().equals("onTouchEvent")
        && Names.descriptor(called).equals(FEED)
        && ((VariableRegisterInstruction) instruction).getRegisterCount() == 2
        && !Collections.disjoint(DETECTORS, hierarchy.ancestry(called.getDefiningClass()));
  }

  private void expect(String type, Callback callback) {
    if (hierarchy.appClass(type) != null) {
      names.add(callback.method);
      callbacks.add(Names.dotted(type) + "." + callback.method + callback.descriptor);
    }
  }
}
