package library;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions, which are ICU's on Android. Some are wrong on purpose. */
final class Expressions {
  private static final String TEXT = "a a b B c 1 7 ␣ _ - . , é É ٣ \n \t \u00a0 $ ] }";
  private static final String ATOMS =
      "a a b c B 1 é ␣ - , . \\. \\d \\D \\w \\W \\s \\S \\h \\n \\x61 \\u00e9 \\Qa.\\E \\$ \\}"
          + " \\p{L} \\p{Lu} \\P{L} \\p{Alpha} \\p{Punct} \\p{Digit} \\p{Space} \\p{Upper}"
          + " \\p{Alnum} \\p{IsLatin} \\p{InBasicLatin} \\p{javaLowerCase} ]";
  private static final String IN_SETS =
      "a b a-c A-Z 0-9 é \\d \\w \\s \\W \\- . $ _ \\] [:alpha:] [:digit:] [:punct:] [b-z] \\p{L}";
  private static final String ASSERTIONS = "^ $ \\b \\B \\A \\z \\Z (?i) (?m) (?s) (?#note)";
  private static final String OPENINGS = "( ( (?: (?i: (?>";
  private static final String LOOKS = "(?= (?! (?<= (?<!";
  private static final String QUANTIFIERS = "* + ? *? +? ?? *+ {2} {1,2} {0,}";
  private static final String MISTAKES = "{ } ( ) [ * \\ \\y {2,1} {,2} \\p{Nope} (?z) [b-a] \\9";
  private static final int[] FLAGS = {
    0, 0, 0, Pattern.CASE_INSENSITIVE, Pattern.MULTILINE, Pattern.DOTALL, Pattern.COMMENTS
  };

  private Expressions() {}

  static void ask(Questions questions) {
    ask(questions, sequence(questions, 2), FLAGS[questions.random.nextInt(FLAGS.length)]);
  }

  static void askWhatOnceDisagreed(Questions questions) {
    ask(questions, "(?#note)", 0);
    ask(questions, " # note", Pattern.COMMENTS);
    ask(questions, "(?<=a??)b", 0);
  }

  private static void ask(Questions questions, String regex, int flags) {
    String text = questions.join(TEXT, 12);
    String subject = "/" + regex + "/" + flags + " on " + text;
    questions.ask("find", subject, () -> matchesIn(Pattern.compile(regex, flags).matcher(text)));
    questions.ask("matches", subject, () -> text.matches(regex));
    questions.ask("replaceAll", subject, () -> text.replaceAll(regex, "<$0>"));
    questions.ask("split", subject, () -> Arrays.asList(text.split(regex, -1)));
  }

  private static List<String> matchesIn(Matcher matcher) {
    List<String> found = new ArrayList<>();
    while (matcher.find()) {
      found.add(matcher.start() + "-" + matcher.end() + "/" + matcher.groupCount());
    }
    return found;
  }

  private static String sequence(Questions questions, int depth) {
    StringBuilder regex = new StringBuilder();
    for (int left = 1 + questions.random.nextInt(3); left > 0; left--) {
      regex.append(term(questions, depth));
    }
    return regex + (questions.random.nextInt(6) == 0 ? "|" + term(questions, depth) : "");
  }

  private static String term(Questions questions, int depth) {
    int choice = questions.random.nextInt(40);
    String quantifier = questions.random.nextInt(3) == 0 ? questions.pick(QUANTIFIERS) : "";
    if (choice == 0) {
      return questions.pick(MISTAKES);
    } else if (choice < 5) {
      return questions.pick(ASSERTIONS);
    } else if (choice < 7) {
      return questions.pick(LOOKS) + questions.pick(ATOMS) + quantifier + ")";
    } else if (choice < 14) {
      String items = questions.pick(IN_SETS) + questions.join(IN_SETS, 2);
      return questions.pick("[ [ [^") + items + questions.pick("] ] ] ] &&[^b]]") + quantifier;
    } else if (choice < 19 && depth > 0) {
      // Of what may be empty, ICU never ends a lazy repeat, and never matches a possessive one.
      String greedy = quantifier.replaceFirst("(?<=.)[?+]", "");
      return questions.pick(OPENINGS) + sequence(questions, depth - 1) + ")" + greedy;
    }
    return questions.pick(ATOMS) + quantifier;
  }
}
