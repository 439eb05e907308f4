package pinchpoint.weaver.weave;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What the host asks for, as JSON on standard input.
 *
 * @param outputs where each of {@code apks} goes
 * @param core the agent's core as a DEX file
 * @param framework Android's classes, which hooks need; null for no hooks
 * @param probes null for no probes
 * @param traced a regular expression for the methods to trace, as {@code a.B.name}; null for none
 * @param key null to leave the APKs unsigned
 */
record Request(
    List<String> apks,
    List<String> outputs,
    String core,
    String framework,
    Probes probes,
    String traced,
    Key key) {

  /**
   * @param include regular expressions for dotted class names; none means every class
   * @param forJvm whether to spare methods that probes would push past the JVM's size limit
   */
  record Probes(
      String granularity,
      List<String> include,
      List<String> exclude,
      boolean forJvm,
      String appPackage,
      String apkHash,
      String weaverVersion,
      String map) {

    boolean perInstruction() {
      return granularity.equals("instruction");
    }

    Predicate<String> classFilter() {
      Predicate<String> included = include.isEmpty() ? name -> true : anyOf(include);
      return included.and(anyOf(exclude).negate());
    }

    private static Predicate<String> anyOf(List<String> expressions) {
      return Pattern.compile(String.join("|", expressions)).asMatchPredicate();
    }
  }

  /** A null {@code alias} stands for the store's only key. */
  record Key(String store, String storePassword, String alias, String keyPassword, int minSdk) {}
}
