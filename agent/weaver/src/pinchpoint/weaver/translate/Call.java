package pinchpoint.weaver.translate;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import pinchpoint.weaver.dex.Names;

/** A call instruction of the JVM. {@code owner} is a type descriptor. */
record Call(int opcode, String owner, String name, String descriptor, boolean onInterface)
    implements Consumer<MethodVisitor> {

  /** Calls a static method of the desktop device, in a class named from its root package. */
  static Call toDevice(String className, String name, String descriptor) {
    return new Call(
        INVOKESTATIC, "Lpinchpoint/desktop/" + className + ";", name, descriptor, false);
  }

  boolean isStatic() {
    return opcode == INVOKESTATIC;
  }

  @Override
  public void accept(MethodVisitor out) {
    out.visitMethodInsn(opcode, Names.internal(owner), name, descriptor, onInterface);
  }
}
