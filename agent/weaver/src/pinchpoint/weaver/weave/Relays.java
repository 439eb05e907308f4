package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * For one class's methods that have no register to spare: a helper class with a method for each
 * probe, which takes no argument and passes its number on.
 */
final class Relays {
  private static final String SUFFIX = "$$PinchpointRelays;";

  private final String type;
  private final Map<Integer, Method> methods = new TreeMap<>();

  Relays(String owner) {
    type = owner.substring(0, owner.length() - 1) + SUFFIX;
  }

  static boolean isOne(ClassDef type) {
    return type.getType().endsWith(SUFFIX);
  }

  Instruction call(int probe) {
    MethodReference name = Generated.reference(type, "hit" + probe, "V");
    Instruction[] code = {ProbeRuntime.number(0, probe), ProbeRuntime.hit(0), Generated.RETURN};
    methods.put(probe, Generated.method(name, Generated.PUBLIC_STATIC, 1, code));
    return Generated.call(name, 0);
  }

  /** Empty if no method needed a relay. */
  Optional<ClassDef> definition() {
    return methods.isEmpty()
        ? Optional.empty()
        : Optional.of(Generated.type(type, List.of(), methods.values()));
  }
}
