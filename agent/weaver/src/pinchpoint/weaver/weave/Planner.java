package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.iface.ClassDef;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import pinchpoint.weaver.dex.Apk;
import pinchpoint.weaver.dex.BadInput;
import pinchpoint.weaver.dex.DexImage;
import pinchpoint.weaver.dex.Names;
import pinchpoint.weaver.dex.Sha256;

/** Plans an app's classes, one DEX file after another, and numbers their probes. */
final class Planner {
  /** The numbering of one DEX file: the first free number after it, and a hash of the rest. */
  record Layout(int end, String hash) {}

  private final Request.Probes probes;
  private final HookSites sites;
  private final Predicate<String> wanted;
  private final List<DexImage> dexFiles = new ArrayList<>();
  private final Map<String, DexImage> homes = new HashMap<>();
  private final StringBuilder ofFile = new StringBuilder();
  private final StringBuilder ofApp = new StringBuilder();
  private int probeCount;

  /** Either of {@code probes} and {@code sites} may be null, for none. */
  Planner(List<Apk> apks, Request.Probes probes, HookSites sites) {
    this.probes = probes;
    this.sites = sites;
    wanted = probes == null ? name -> false : probes.classFilter();
    apks.forEach(apk -> dexFiles.addAll(apk.dexFiles()));
    for (DexImage dex : dexFiles) {
      dex.getClassSection().forEach(type -> homes.putIfAbsent(type.getType(), dex));
    }
    if (homes.containsKey("Lpinchpoint/core/Hooks;")) {
      throw new BadInput("it is instrumented already; give the original app");
    }
    dexFiles.sort(Comparator.comparingInt(DexImage::size).reversed());
  }

  /** In the order to plan them. Large files hold libraries, which so keep their numbers. */
  List<DexImage> dexFiles() {
    return dexFiles;
  }

  /** Android never loads a second class of the same name, so that one gets no probes. */
  boolean isFirst(DexImage dex, ClassDef type) {
    return homes.get(type.getType()) == dex;
  }

  int nextProbe() {
    return probeCount;
  }

  /** Takes the file's next classes. */
  List<ClassWeaver> plan(DexImage dex, List<? extends ClassDef> classes) {
    List<ClassWeaver> planned = classes.parallelStream().map(type -> planOne(dex, type)).toList();
    for (ClassWeaver type : planned) {
      for (MethodWeaver method : type.methods()) {
        ofFile.append(method.probeCount()).append(' ');
        probeCount = method.number(probeCount);
      }
    }
    return planned;
  }

  Layout endFile() {
    byte[] counts = ofFile.toString().getBytes(StandardCharsets.US_ASCII);
    Layout layout = new Layout(probeCount, Sha256.of(counts));
    ofFile.setLength(0);
    skipFile(layout);
    return layout;
  }

  /** Goes on as if it had planned the file that gave this. */
  void skipFile(Layout layout) {
    probeCount = layout.end();
    ofApp.append(layout.hash());
  }

  /** Once every file has ended. */
  Stamp stamp() {
    String all = probes.apkHash() + probes.weaverVersion() + probes.granularity() + ofApp;
    return new Stamp(probes.apkHash(), Sha256.of(all), probeCount);
  }

  private ClassWeaver planOne(DexImage dex, ClassDef type) {
    boolean probed = isFirst(dex, type) && wanted.test(Names.dotted(type.getType()));
    return ClassWeaver.plan(type, probed ? probes : null, sites);
  }
}
