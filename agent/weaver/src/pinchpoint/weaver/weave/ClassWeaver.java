package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import java.util.ArrayList;
import java.util.List;

/** One class on its way through the weaver. */
record ClassWeaver(ClassDef type, List<MethodWeaver> methods) {
  static ClassWeaver plan(ClassDef type, Request.Probes probes, HookSites sites) {
    List<MethodWeaver> methods = new ArrayList<>();
    type.getMethods().forEach(method -> methods.add(new MethodWeaver(method, probes, sites)));
    return new ClassWeaver(type, methods);
  }

  /** The woven class, and its relays if it needs any. */
  List<ClassDef> weave() {
    Relays relays = new Relays(type.getType());
    List<Method> woven = new ArrayList<>();
    boolean changed = false;
    for (MethodWeaver method : methods) {
      Method result = method.weave(relays);
      changed |= result != method.method();
      woven.add(result);
    }
    if (!changed) {
      return List.of(type);
    }
    List<ClassDef> classes = new ArrayList<>(List.of(Woven.type(type, woven)));
    relays.definition().ifPresent(classes::add);
    return classes;
  }
}
