package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.AccessFlags;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.Field;
import com.android.tools.smali.dexlib2.iface.Method;
import com.android.tools.smali.dexlib2.iface.instruction.Instruction;
import com.android.tools.smali.dexlib2.iface.reference.MethodReference;
import com.android.tools.smali.dexlib2.iface.value.EncodedValue;
import com.android.tools.smali.dexlib2.immutable.ImmutableField;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction11n;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction11x;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction21c;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction21s;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction31i;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction35c;
import java.util.List;

/**
 * The one class that every probe calls. It carries the app's stamp, and is written as if from:
 *
 * <pre>
 * static final ByteBuffer HITS = Probes.open(appPackage, apkHash, layoutHash, count);
 * public static void hit(int probe) { HITS.put(probe, (byte) 1); }
 * </pre>
 */
final class ProbeRuntime {
  static final String TYPE = "Lio/pinchpoint/woven/Probe;";

  private static final String BUFFER = "Ljava/nio/ByteBuffer;";
  private static final String STRING = "Ljava/lang/String;";
  private static final MethodReference HIT = Generated.reference(TYPE, "hit", "V", "I");

  private ProbeRuntime() {}

  static Instruction number(int register, int probe) {
    return probe <= Short.MAX_VALUE
        ? new ImmutableInstruction21s(Opcode.CONST_16, register, probe)
        : new ImmutableInstruction31i(Opcode.CONST, register, probe);
  }

  static Instruction hit(int register) {
    return Generated.call(HIT, register);
  }

  static ClassDef define(String appPackage, Stamp stamp) {
    int constant = AccessFlags.STATIC.getValue() | AccessFlags.FINAL.getValue();
    Field hits =
        new ImmutableField(TYPE, "HITS", BUFFER, constant, (EncodedValue) null, null, null);
    MethodReference open =
        Generated.reference(
            "Lpinchpoint/core/Probes;", "open", BUFFER, STRING, STRING, STRING, "I");
    Method initializer =
        Generated.method(
            Generated.reference(TYPE, "<clinit>", "V"),
            AccessFlags.STATIC.getValue() | AccessFlags.CONSTRUCTOR.getValue(),
            4,
            Generated.string(0, appPackage),
            Generated.string(1, stamp.apkHash()),
            Generated.string(2, stamp.layoutHash()),
            number(3, stamp.probes()),
            Generated.call(open, 0),
            new ImmutableInstruction11x(Opcode.MOVE_RESULT_OBJECT, 0),
            new ImmutableInstruction21c(Opcode.SPUT_OBJECT, 0, hits),
            Generated.RETURN);
    MethodReference put = Generated.reference(BUFFER, "put", BUFFER, "I", "B");
    Method hit =
        Generated.method(
            HIT,
            Generated.PUBLIC_STATIC,
            3,
            new ImmutableInstruction21c(Opcode.SGET_OBJECT, 0, hits),
            new ImmutableInstruction11n(Opcode.CONST_4, 1, 1),
            new ImmutableInstruction35c(Opcode.INVOKE_VIRTUAL, 3, 0, 2, 1, 0, 0, put),
            Generated.RETURN);
    return Generated.type(TYPE, List.of(hits), List.of(initializer, hit));
  }
}
