package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.DexImage;
import pinchpoint.weaver.dex.Hierarchy;
import pinchpoint.weaver.dex.Tool;

/** Weaves probes and hooks into an app, as the {@link Request} on standard input says. */
public final class Weave {
  private final Request request;
  private final List<Apk> apks;

  /** The classes of each DEX file. */
  private final Map<DexImage, List<ClassWeaver>> classes = new LinkedHashMap<>();

  /** Null without probes. */
  private Stamp stamp;

  private Weave(Request request) {
    this.request = request;
    apks = request.apks().stream().map(Path::of).map(Apk::read).toList();
  }

  public static void main(String[] arguments) {
    InputStreamReader input = new InputStreamReader(System.in, StandardCharsets.UTF_8);
    Tool.run(() -> new Weave(new Gson().fromJson(input, Request.class)).run());
  }

  private void run() throws IOException {
    // Unlocking a key store is slow by design.
    CompletableFuture<Signer> signer =
        CompletableFuture.supplyAsync(
            () -> request.key() == null ? null : new Signer(request.key()));
    if (request.framework() == null) {
      plan(null);
    } else {
      try (ZipFile framework = new ZipFile(request.framework())) {
        plan(new HookSites(new Hierarchy(apks, framework)));
      }
    }
    Map<DexImage, List<ClassDef>> woven = new HashMap<>();
    classes.forEach((dex, planned) -> woven.put(dex, weave(planned)));

    CompletableFuture<Void> map = CompletableFuture.runAsync(this::writeMap);
    Map<DexImage, List<byte[]>> packed =
        classes.keySet().stream().toList().parallelStream()
            .collect(
                Collectors.toMap(
                    dex -> dex, dex -> DexPacker.pack(woven.get(dex), dex.getOpcodes())));
    for (int i = 0; i < apks.size(); i++) {
      List<byte[]> dexFiles = new ArrayList<>();
      // What no longer fits goes last, so that every file keeps its number.
      apks.get(i).dexFiles().forEach(dex -> dexFiles.add(packed.get(dex).get(0)));
      apks.get(i)
          .dexFiles()
          .forEach(dex -> packed.get(dex).stream().skip(1).forEach(dexFiles::add));
      if (i == 0 && (request.probes() != null || request.framework() != null)) {
        dexFiles.addAll(runtime());
      }
      writeApk(apks.get(i).path(), dexFiles, signer.join(), Path.of(request.outputs().get(i)));
    }
    map.join();
  }

  private void plan(HookSites sites) {
    Planner planner = new Planner(apks, request.probes(), sites);
    for (DexImage dex : planner.dexFiles()) {
      classes.put(dex, planner.plan(dex, dex.getClassSection()));
      planner.endFile();
    }
    stamp = request.probes() == null ? null : planner.stamp();
  }

  private List<ClassWeaver> allClasses() {
    return classes.values().stream().flatMap(List::stream).toList();
  }

  private List<ClassDef> weave(List<ClassWeaver> planned) {
    Predicate<String> traced =
        request.traced() == null ? null : Pattern.compile(request.traced()).asMatchPredicate();
    return planned.parallelStream()
        .map(ClassWeaver::weave)
        .flatMap(List::stream)
        .map(type -> traced == null ? type : TraceWrappers.addTo(type, traced))
        .toList();
  }

  private List<byte[]> runtime() throws IOException {
    List<byte[]> files = new ArrayList<>();
    byte[] core = Files.readAllBytes(Path.of(request.core()));
    if (request.probes() != null) {
      ClassDef probe = ProbeRuntime.define(request.probes().appPackage(), stamp);
      files.addAll(DexPacker.pack(List.of(probe), new DexImage(core).getOpcodes()));
    }
    files.add(core);
    return files;
  }

  private void writeMap() {
    if (request.probes() != null) {
      try {
        boolean perInstruction = request.probes().perInstruction();
        String entries =
            allClasses().stream()
                .map(type -> ProbeMap.entryOf(type, perInstruction))
                .collect(Collectors.joining());
        ProbeMap.write(Path.of(request.probes().map()), request.probes(), stamp, entries, apks);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  private static void writeApk(Path original, List<byte[]> dexFiles, Signer signer, Path out)
      throws IOException {
    if (signer == null) {
      Repackager.write(original, dexFiles, out);
      return;
    }
    Path unsigned = out.resolveSibling(out.getFileName() + ".unsigned");
    Repackager.write(original, dexFiles, unsigned);
    signer.sign(unsigned, out);
    Files.delete(unsigned);
  }
}
