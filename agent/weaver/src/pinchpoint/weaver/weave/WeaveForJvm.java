package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipFile;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.DexImage;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.ProbedCode;
import pinchpoint.weaver.dex.Sha256;
import pinchpoint.weaver.dex.Tool;
import pinchpoint.weaver.translate.AppJar;
import pinchpoint.weaver.weave.Result.Part;

/**
 * Translates an app for the desktop with its probes, in one pass and with no woven DEX in between.
 * The probes and their map are those that {@link Weave} would give it. It prints how many DEX files
 * it took from an earlier result.
 */
public final class WeaveForJvm {
  /** What is read of so few classes is garbage before a collection has to move it. */
  private static final int BATCH = 256;

  /**
   * What the host asks for, as JSON on standard input.
   *
   * @param out an empty folder, for the {@link Result}
   * @param earlier the result of this very program for another build, with the same kind of probes;
   *     or null
   * @param framework Android's classes
   */
  private record Order(
      List<String> apks, String out, String earlier, String framework, Request.Probes probes) {}

  /** {@code code} is null for a class that Android would not load. */
  private record Done(ClassDef type, byte[] code, String mapEntry) {}

  private final List<Apk> apks;
  private final Request.Probes probes;
  private final Result earlier;
  private final AppJar jar;
  private final Planner planner;
  private final StringBuilder mapEntries = new StringBuilder();
  private final Set<String> written = new HashSet<>();
  private String earlierEntries;
  private int reused;

  private WeaveForJvm(Order order, List<Apk> apks, AppJar jar) {
    this.apks = apks;
    this.jar = jar;
    probes = order.probes();
    earlier = order.earlier() == null ? null : new Result(Path.of(order.earlier()));
    planner = new Planner(apks, probes, null);
  }

  public static void main(String[] arguments) {
    InputStreamReader input = new InputStreamReader(System.in, StandardCharsets.UTF_8);
    Tool.run(
        () -> {
          Order order = new Gson().fromJson(input, Order.class);
          List<Apk> apks = order.apks().stream().map(Path::of).map(Apk::read).toList();
          Result out = new Result(Path.of(order.out()));
          try (ZipFile framework = new ZipFile(order.framework());
              AppJar jar = new AppJar(out.jar(), new Hierarchy(apks, framework))) {
            new WeaveForJvm(order, apks, jar).run(out);
          }
        });
  }

  private void run(Result out) throws IOException {
    List<Part> known = earlier == null ? List.of() : earlier.readParts();
    List<Part> parts = new ArrayList<>();
    for (DexImage dex : planner.dexFiles()) {
      String key = keyOf(dex);
      Part same = known.stream().filter(part -> part.key().equals(key)).findAny().orElse(null);
      int mapStart = mapEntries.length();
      Planner.Layout layout = same == null ? translate(dex) : reuse(dex, same);
      parts.add(new Part(key, layout, mapStart, mapEntries.length()));
    }
    Stamp stamp = planner.stamp();
    ClassDef recorder = ProbeRuntime.define(probes.appPackage(), stamp);
    jar.add(recorder, jar.translate(recorder, List.of()));
    jar.addAllButCode(apks);
    ProbeMap.write(out.map(), probes, stamp, mapEntries, apks);
    out.writeParts(parts);
    System.out.println(reused);
  }

  private String keyOf(DexImage dex) {
    StringBuilder key = new StringBuilder(dex.sha256()).append(planner.nextProbe());
    if (planner.dexFiles().size() > 1) {
      dex.getClassSection().forEach(type -> key.append(planner.isFirst(dex, type) ? '+' : '-'));
      key.append(jar.surroundingsOf(dex));
    }
    return Sha256.of(key.toString());
  }

  private Planner.Layout reuse(DexImage dex, Part part) throws IOException {
    List<? extends ClassDef> classes =
        dex.getClassSection().stream()
            .filter(type -> isLoaded(dex, type) && written.add(type.getType()))
            .toList();
    jar.copy(earlier.jar(), classes);
    if (earlierEntries == null) {
      earlierEntries = ProbeMap.readEntries(earlier.map());
    }
    mapEntries.append(earlierEntries, part.mapStart(), part.mapEnd());
    planner.skipFile(part.layout());
    reused++;
    return part.layout();
  }

  private Planner.Layout translate(DexImage dex) throws IOException {
    List<? extends ClassDef> classes = dex.getClassSection();
    for (int from = 0; from < classes.size(); from += BATCH) {
      List<ClassDef> batch =
          List.copyOf(classes.subList(from, Math.min(from + BATCH, classes.size())));
      for (Done done :
          planner.plan(dex, batch).parallelStream().map(type -> translate(dex, type)).toList()) {
        mapEntries.append(done.mapEntry());
        if (done.code() != null && written.add(done.type().getType())) {
          jar.add(done.type(), done.code());
        }
      }
    }
    return planner.endFile();
  }

  private Done translate(DexImage dex, ClassWeaver planned) {
    ClassDef type = planned.type();
    List<ProbedCode> methods = planned.methods().stream().map(MethodWeaver::forJvm).toList();
    byte[] code = isLoaded(dex, type) ? jar.translate(type, methods) : null;
    return new Done(type, code, ProbeMap.entryOf(planned, probes.perInstruction()));
  }

  private boolean isLoaded(DexImage dex, ClassDef type) {
    return planner.isFirst(dex, type)
        && jar.takes(type)
        && !type.getType().equals(ProbedCode.RECORDER);
  }
}
