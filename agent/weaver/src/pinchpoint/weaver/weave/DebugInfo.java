package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.DebugItemType;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.MethodParameter;
import com.android.tools.smali.dexlib2.iface.debug.DebugItem;
import com.android.tools.smali.dexlib2.iface.debug.EndLocal;
import com.android.tools.smali.dexlib2.iface.debug.LineNumber;
import com.android.tools.smali.dexlib2.iface.debug.LocalInfo;
import com.android.tools.smali.dexlib2.iface.debug.RestartLocal;
import com.android.tools.smali.dexlib2.iface.debug.SetSourceFile;
import com.android.tools.smali.dexlib2.iface.debug.StartLocal;
import com.android.tools.smali.dexlib2.immutable.debug.ImmutableEndLocal;
import com.android.tools.smali.dexlib2.immutable.debug.ImmutableEpilogueBegin;
import com.android.tools.smali.dexlib2.immutable.debug.ImmutableLineNumber;
import com.android.tools.smali.dexlib2.immutable.debug.ImmutablePrologueEnd;
import com.android.tools.smali.dexlib2.immutable.debug.ImmutableRestartLocal;
import com.android.tools.smali.dexlib2.immutable.debug.ImmutableSetSourceFile;
import com.android.tools.smali.dexlib2.immutable.debug.ImmutableStartLocal;
import com.android.tools.smali.dexlib2.util.MethodUtil;
import com.android.tools.smali.dexlib2.util.TypeUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import pinchpoint.weaver.dex.Code;

/** Moves a method's line numbers and variable names to the addresses of its woven code. */
final class DebugInfo {
  private DebugInfo() {}

  /** {@code addressOf} gives the new address of an instruction's index. */
  static List<DebugItem> relocate(
      List<DebugItem> original, Code code, Scratch scratch, IntUnaryOperator addressOf) {
    List<DebugItem> items = new ArrayList<>(original.size());
    boolean namesVariables = false;
    for (DebugItem item : original) {
      int index = code.indexFrom(item.getCodeAddress());
      if (index < code.size()) {
        items.add(at(addressOf.applyAsInt(index), item));
        namesVariables |= item instanceof LocalInfo;
      }
    }
    if (scratch.exists() && namesVariables) {
      items.addAll(0, copiedParameters(scratch, addressOf.applyAsInt(0)));
    }
    return items;
  }

  /** DEX names the parameters where they arrive, so the copies need naming too. */
  private static List<DebugItem> copiedParameters(Scratch scratch, int address) {
    List<DebugItem> items = new ArrayList<>();
    Method method = scratch.method();
    int register = scratch.firstParameter();
    if (!MethodUtil.isStatic(method)) {
      items.add(
          new ImmutableStartLocal(address, register++, "this", method.getDefiningClass(), null));
    }
    for (MethodParameter parameter : method.getParameters()) {
      if (parameter.getName() != null) {
        items.add(
            new ImmutableStartLocal(
                address, register, parameter.getName(), parameter.getType(), null));
      }
      register += TypeUtils.isWideType(parameter.getType()) ? 2 : 1;
    }
    return items;
  }

  private static DebugItem at(int address, DebugItem item) {
    if (item instanceof LineNumber line) {
      return new ImmutableLineNumber(address, line.getLineNumber());
    } else if (item instanceof StartLocal local) {
      return new ImmutableStartLocal(
          address, local.getRegister(), local.getName(), local.getType(), local.getSignature());
    } else if (item instanceof EndLocal local) {
      return new ImmutableEndLocal(address, local.getRegister());
    } else if (item instanceof RestartLocal local) {
      return new ImmutableRestartLocal(address, local.getRegister());
    } else if (item instanceof SetSourceFile source) {
      return new ImmutableSetSourceFile(address, source.getSourceFile());
    }
    return item.getDebugItemType() == DebugItemType.PROLOGUE_END
        ? new ImmutablePrologueEnd(address)
        : new ImmutableEpilogueBegin(address);
  }
}
