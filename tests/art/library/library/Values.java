package library;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;

/** Strings, numbers and collections, asked about at their edges. */
final class Values {
  private static final String TEXT = "a b I i ß É ␣ \t \u00a0 , . 😀";
  private static final String DIGITS = "0 1 9 9 12 - + . e x f ␣ NaN ٣ 2147483647";

  private Values() {}

  static void ask(Questions questions) {
    askAboutText(questions);
    askAboutNumbers(questions);
    List<String> words = new ArrayList<>();
    for (int left = questions.random.nextInt(20); left > 0; left--) {
      words.add(questions.join(TEXT, 3));
    }
    // For a negative index, Android 10 throws a subclass of what the JDK throws.
    int at = questions.random.nextInt(24);
    questions.ask("a set's order", words, () -> new HashSet<>(words));
    questions.ask("get", at + " of " + words, () -> words.get(at));
    questions.ask("loop", at + " of " + words, () -> removedInLoop(new ArrayList<>(words), at));
    questions.ask("subList", at + " of " + words, () -> words.subList(2, at));
    questions.ask("remove", at + " of " + words, () -> words.remove(at));
  }

  private static void askAboutText(Questions questions) {
    String text = questions.join(TEXT, 6);
    String other = questions.join(TEXT, 2);
    int from = questions.random.nextInt(7) - 1;
    int to = questions.random.nextInt(8) - 1;
    String subject = text + " with " + other + ", " + from + ", " + to;
    questions.ask("substring", subject, () -> text.substring(from, to));
    questions.ask("charAt", subject, () -> text.charAt(from));
    questions.ask("codePointAt", subject, () -> text.codePointAt(from));
    questions.ask("indexOf", subject, () -> text.indexOf(other, from));
    questions.ask("lastIndexOf", subject, () -> text.lastIndexOf(other, from));
    questions.ask("compareTo", subject, () -> text.compareTo(other));
    questions.ask("replace", subject, () -> text.replace(other, "_"));
    questions.ask("trim", subject, text::trim);
    questions.ask("case", subject, () -> text.toUpperCase(Locale.US) + text.toLowerCase(Locale.US));
    questions.ask("delete", subject, () -> new StringBuilder(text).delete(from, to));
    questions.ask("insert", subject, () -> new StringBuilder(text).insert(from, other));
    questions.ask("append", subject, () -> new StringBuilder().append(text, from, to));
    questions.ask("new String", subject, () -> new String(text.toCharArray(), from, to));
    questions.ask("copyOfRange", subject, () -> Arrays.copyOfRange(new int[4], from, to).length);
    questions.ask(
        "getChars",
        subject,
        () -> {
          char[] room = {'1', '2', '3'};
          text.getChars(from, to, room, other.length() - 1);
          return new String(room);
        });
    questions.ask(
        "decoding",
        subject,
        () -> new String(text.getBytes(StandardCharsets.UTF_8), from, to, StandardCharsets.UTF_8));
  }

  private static void askAboutNumbers(Questions questions) {
    String digits = questions.join(DIGITS, 4);
    questions.ask("parseInt", digits, () -> Integer.parseInt(digits));
    questions.ask("decode", digits, () -> Long.decode(digits));
    questions.ask("parseDouble", digits, () -> Double.parseDouble(digits));
    int bits = questions.random.nextInt() | (questions.random.nextInt(8) == 0 ? 0x7FC00000 : 0);
    float any = Float.intBitsToFloat(bits);
    double plain = (questions.random.nextInt(4_000_000) - 2_000_000) / 8.0;
    questions.ask("abs", bits, () -> Float.floatToRawIntBits(Math.abs(any)));
    questions.ask("toString", bits, () -> any + " " + (double) any);
    questions.ask("round", plain, () -> Math.round(plain) + " " + Math.round(any));
  }

  private static List<String> removedInLoop(List<String> words, int at) {
    int seen = 0;
    for (String each : words) {
      if (seen++ == at) {
        words.remove(each);
      }
    }
    return words;
  }
}
