package pinchpoint.weaver.weave;

import com.android.zipflinger.BytesSource;
import com.android.zipflinger.ZipArchive;
import com.android.zipflinger.ZipSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.zip.Deflater;
import java.util.zip.ZipFile;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.Code;
import pinchpoint.weaver.dex.Names;

/**
 * Writes the probe map: a zip of {@code map.json}, which says what each probe proves, and of the
 * original DEX files, from which reports show instructions.
 */
final class ProbeMap {
  private static final int FORMAT = 1;
  private static final String ENTRY = "map.json";
  private static final String CLASSES = ",\"classes\":[";
  private static final int ROOM = 1024;

  private ProbeMap() {}

  /** {@code classes} has what {@link #entryOf} gave for each. */
  static void write(
      Path file, Request.Probes probes, Stamp stamp, CharSequence classes, List<Apk> apks)
      throws IOException {
    StringBuilder text = new StringBuilder(classes.length() + ROOM);
    text.append("{\"format\":").append(FORMAT);
    quote(text.append(",\"package\":"), probes.appPackage());
    quote(text.append(",\"apk_hash\":"), stamp.apkHash());
    quote(text.append(",\"layout_hash\":"), stamp.layoutHash());
    quote(text.append(",\"granularity\":"), probes.granularity());
    text.append(",\"probes\":").append(stamp.probes()).append(CLASSES).append(classes);
    close(text, ']').append('}');
    try (ZipArchive zip = new ZipArchive(file)) {
      byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
      zip.add(new BytesSource(bytes, ENTRY, Deflater.BEST_SPEED));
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

  /** The {@code classes} that a map was written from. */
  static String readEntries(Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      byte[] bytes = zip.getInputStream(zip.getEntry(ENTRY)).readAllBytes();
      String text = new String(bytes, StandardCharsets.UTF_8);
      return text.substring(text.indexOf(CLASSES) + CLASSES.length(), text.lastIndexOf(']')) + ",";
    }
  }

  /** The class's JSON and a comma; or nothing, if it was to have no probes. */
  static String entryOf(ClassWeaver type, boolean perInstruction) {
    if (type.methods().stream()
        .allMatch(each -> each.probeCount() == 0 && each.failure() == null)) {
      return "";
    }
    StringBuilder json = new StringBuilder(ROOM);
    quote(json.append("{\"name\":"), Names.dotted(type.type().getType()));
    quote(json.append(",\"source\":"), type.type().getSourceFile());
    json.append(",\"methods\":[");
    for (MethodWeaver method : type.methods()) {
      if (method.probeCount() > 0) {
        writeMethod(json, method, perInstruction);
      }
    }
    close(json, ']').append(",\"unwoven\":{");
    for (MethodWeaver each : type.methods()) {
      if (each.failure() != null) {
        quote(json, each.method().getName() + Names.descriptor(each.method())).append(':');
        quote(json, each.failure()).append(',');
      }
    }
    return close(json, '}').append("},").toString();
  }

  private static void writeMethod(StringBuilder json, MethodWeaver weaver, boolean perInstruction) {
    Code code = weaver.code();
    int[] lines = weaver.lines();
    quote(json.append("{\"name\":"), weaver.method().getName());
    quote(json.append(",\"descriptor\":"), Names.descriptor(weaver.method()));
    json.append(",\"first\":").append(weaver.firstProbe());
    json.append(",\"probes\":").append(weaver.probeCount());
    int firstLine = 0;
    for (int line : lines) {
      firstLine = firstLine == 0 || line > 0 && line < firstLine ? line : firstLine;
    }
    json.append(",\"line\":").append(firstLine);
    if (perInstruction) {
      writeEach(json.append(",\"instructions\":"), code, weaver.plan()::probeOf);
      if (firstLine > 0) {
        writeEach(json.append(",\"lines\":"), code, index -> lines[index]);
      }
      writeBranches(json, code, weaver.plan());
    }
    json.append("},");
  }

  /** Each branch is its instruction's position, with data not counted, and its probe. */
  private static void writeBranches(StringBuilder json, Code code, ProbePlan plan) {
    json.append(",\"branches\":[");
    int index = 0;
    int position = 0;
    for (ProbePlan.Branch branch : plan.branches()) {
      for (; index < branch.instruction(); index++) {
        position += code.isData(index) ? 0 : 1;
      }
      json.append('[').append(position).append(',').append(branch.probe()).append("],");
    }
    close(json, ']');
  }

  private static void writeEach(StringBuilder json, Code code, IntUnaryOperator value) {
    json.append('[');
    for (int i = 0; i < code.size(); i++) {
      if (!code.isData(i)) {
        json.append(value.applyAsInt(i)).append(',');
      }
    }
    close(json, ']');
  }

  /** Ends a list in which a comma follows each item. */
  private static StringBuilder close(StringBuilder json, char bracket) {
    if (json.charAt(json.length() - 1) == ',') {
      json.setLength(json.length() - 1);
    }
    return json.append(bracket);
  }

  private static StringBuilder quote(StringBuilder json, String text) {
    if (text == null) {
      return json.append("null");
    }
    json.append('"');
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter < ' ' || letter == '"' || letter == '\\') {
        json.append("\\u%04x".formatted((int) letter));
      } else {
        json.append(letter);
      }
    }
    return json.append('"');
  }
}
