package pinchpoint.weaver.weave;

import com.android.zipflinger.BytesSource;
import com.android.zipflinger.ZipArchive;
import com.android.zipflinger.ZipSource;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.zip.Deflater;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.Names;

/**
 * Writes the probe map: a zip of {@code map.json}, which says what each probe proves, and of the
 * original DEX files, from which reports show instructions.
 */
final class ProbeMap {
  private static final int FORMAT = 1;

  private ProbeMap() {}

  static void write(Request.Probes probes, Stamp stamp, List<ClassWeaver> classes, List<Apk> apks)
      throws IOException {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.beginObject().name("format").value(FORMAT);
      json.name("package").value(probes.appPackage());
      json.name("apk_hash").value(stamp.apkHash()).name("layout_hash").value(stamp.layoutHash());
      json.name("granularity").value(probes.granularity()).name("probes").value(stamp.probes());
      json.name("classes").beginArray();
      for (ClassWeaver type : classes) {
        writeClass(json, type, probes.perInstruction());
      }
      json.endArray().endObject();
    }
    try (ZipArchive zip = new ZipArchive(Path.of(probes.map()))) {
      byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
      zip.add(new BytesSource(bytes, "map.json", Deflater.BEST_SPEED));
      int copied = 0;
      for (Apk apk : apks) {
        ZipSource source = new ZipSource(apk.path());
        for (int i = 0; i < apk.dexFiles().size(); i++) {
          source.select(Apk.dexName(i), Apk.dexName(copied++));
        }
        zip.add(source);
      }
    }
  }

  private static void writeClass(JsonWriter json, ClassWeaver type, boolean perInstruction)
      throws IOException {
    if (type.methods().stream()
        .allMatch(each -> each.probeCount() == 0 && each.failure() == null)) {
      return;
    }
    json.beginObject().name("name").value(Names.dotted(type.type().getType()));
    json.name("source").value(type.type().getSourceFile());
    json.name("methods").beginArray();
    for (MethodWeaver method : type.methods()) {
      if (method.probeCount() > 0) {
        writeMethod(json, method, perInstruction);
      }
    }
    json.endArray().name("unwoven").beginObject();
    for (MethodWeaver each : type.methods()) {
      if (each.failure() != null) {
        json.name(each.method().getName() + Names.descriptor(each.method())).value(each.failure());
      }
    }
    json.endObject().endObject();
  }

  private static void writeMethod(JsonWriter json, MethodWeaver weaver, boolean perInstruction)
      throws IOException {
    Code code = weaver.code();
    int[] lines = weaver.lines();
    json.beginObject().name("name").value(weaver.method().getName());
    json.name("descriptor").value(Names.descriptor(weaver.method()));
    json.name("first").value(weaver.firstProbe()).name("probes").value(weaver.probeCount());
    int firstLine = 0;
    for (int line : lines) {
      firstLine = firstLine == 0 || line > 0 && line < firstLine ? line : firstLine;
    }
    json.name("line").value(firstLine);
    if (perInstruction) {
      json.name("instructions").jsonValue(perInstruction(code, weaver.plan()::probeOf));
      if (firstLine > 0) {
        json.name("lines").jsonValue(perInstruction(code, index -> lines[index]));
      }
      writeBranches(json, code, weaver.plan());
    }
    json.endObject();
  }

  /** Each branch is its instruction's position, with data not counted, and its probe. */
  private static void writeBranches(JsonWriter json, Code code, ProbePlan plan) throws IOException {
    json.name("branches").beginArray();
    int index = 0;
    int position = 0;
    for (ProbePlan.Branch branch : plan.branches()) {
      for (; index < branch.instruction(); index++) {
        position += code.isData(index) ? 0 : 1;
      }
      json.beginArray().value(position).value(branch.probe()).endArray();
    }
    json.endArray();
  }

  private static String perInstruction(Code code, IntUnaryOperator value) {
    StringBuilder array = new StringBuilder("[");
    for (int i = 0; i < code.size(); i++) {
      if (!code.isData(i)) {
        array.append(array.length() > 1 ? "," : "").append(value.applyAsInt(i));
      }
    }
    return array.append(']').toString();
  }
}
