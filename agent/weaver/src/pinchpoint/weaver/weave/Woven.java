package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.HiddenApiRestriction;
import com.android.tools.smali.dexlib2.base.reference.BaseMethodReference;
import com.android.tools.smali.dexlib2.base.reference.BaseTypeReference;
import com.android.tools.smali.dexlib2.iface.Annotation;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Field;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.MethodImplementation;
import com.android.tools.smali.dexlib2.iface.MethodParameter;
import com.android.tools.smali.dexlib2.iface.debug.DebugItem;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.immutable.ImmutableTryBlock;
import com.android.tools.smali.dexlib2.util.MethodUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Views of a class with new method bodies. dexlib2's immutable classes would copy everything. */
final class Woven {
  private Woven() {}

  record Body(
      int getRegisterCount,
      List<Instruction> getInstructions,
      List<ImmutableTryBlock> getTryBlocks,
      List<DebugItem> getDebugItems)
      implements MethodImplementation {}

  static Method method(Method original, MethodImplementation body) {
    return new Member(original, body);
  }

  static ClassDef type(ClassDef original, List<Method> methods) {
    return new Definition(original, methods);
  }

  private static final class Member extends BaseMethodReference implements Method {
    private final Method original;
    private final List<? extends CharSequence> parameterTypes;
    private final List<? extends MethodParameter> parameters;
    private final MethodImplementation body;

    Member(Method original, MethodImplementation body) {
      this.original = original;
      this.body = body;
      parameterTypes = new ArrayList<>(original.getParameterTypes());
      List<MethodParameter> read = new ArrayList<>();
      original.getParameters().forEach(read::add);
      parameters = read;
    }

    @Override
    public String getDefiningClass() {
      return original.getDefiningClass();
    }

    @Override
    public String getName() {
      return original.getName();
    }

    @Override
    public List<? extends CharSequence> getParameterTypes() {
      return parameterTypes;
    }

    @Override
    public List<? extends MethodParameter> getParameters() {
      return parameters;
    }

    @Override
    public String getReturnType() {
      return original.getReturnType();
    }

    @Override
    public int getAccessFlags() {
      return original.getAccessFlags();
    }

    @Override
    public Set<? extends Annotation> getAnnotations() {
      return original.getAnnotations();
    }

    @Override
    public Set<HiddenApiRestriction> getHiddenApiRestrictions() {
      return Set.of();
    }

    @Override
    public MethodImplementation getImplementation() {
      return body;
    }
  }

  private static final class Definition extends BaseTypeReference implements ClassDef {
    private final ClassDef original;
    private final List<Method> methods;

    Definition(ClassDef original, List<Method> methods) {
      this.original = original;
      this.methods = methods;
    }

    @Override
    public String getType() {
      return original.getType();
    }

    @Override
    public int getAccessFlags() {
      return original.getAccessFlags();
    }

    @Override
    public String getSuperclass() {
      return original.getSuperclass();
    }

    @Override
    public List<String> getInterfaces() {
      return original.getInterfaces();
    }

    @Override
    public String getSourceFile() {
      return original.getSourceFile();
    }

    @Override
    public Set<? extends Annotation> getAnnotations() {
      return original.getAnnotations();
    }

    @Override
    public Iterable<? extends Field> getStaticFields() {
      return original.getStaticFields();
    }

    @Override
    public Iterable<? extends Field> getInstanceFields() {
      return original.getInstanceFields();
    }

    @Override
    public Iterable<? extends Field> getFields() {
      return original.getFields();
    }

    @Override
    public List<Method> getDirectMethods() {
      return methods.stream().filter(MethodUtil::isDirect).toList();
    }

    @Override
    public List<Method> getVirtualMethods() {
      return methods.stream().filter(method -> !MethodUtil.isDirect(method)).toList();
    }

    @Override
    public List<Method> getMethods() {
      return methods;
    }
  }
}
