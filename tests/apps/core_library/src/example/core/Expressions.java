package example.core;

import android.os.Build;
import android.text.TextUtils;
import java.util.Scanner;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Regular expressions, by ICU's regexcst.txt and libcore's Pattern.java. */
public class Expressions extends Checks {
  @Override
  void check() {
    matches("(?#one letter)a(?#or more)+", "aa");
    matches("\\w+\\s\\d", "żółw\u00a0٣");
    matches("\\bé\\b.", "é.");
    matches("(?i)É", "é");
    matches("\\p{Han}\\p{InGreek}\\p{Letter}\\p{Script=Latin}", "字αяa");
    matches("\\p{Diacritic}\\P{Diacritic}", "^a");
    matches("[[:alpha:]][:digit:][[:^alpha:]]", "é1-");
    matches("[a-z--[aeiou]]+[\\p{L}&&\\p{Lu}]", "xyZ");
    matches("[]a][\\w-.]+", "]a-.");
    matches("\\N{DIGIT ONE}\\U0001F600\\x9\\Q{a}\\E", "1😀\t{a}");
    matches("(?x) a b # c\n (?-x: c)", "ab c");
    matches("(?<first>a)\\k<first>\\11", "aaa1");
    gives(false, () -> "e".matches("[a-z--[aeiou]]"));
    gives(false, () -> "$".matches("\\p{Punct}"));

    for (String refused :
        new String[] {
          "}",
          "\\{a}",
          "{",
          "a{",
          "a{,2}",
          "a{2}{3}",
          "(?U)a",
          "(?<=a*)b",
          "\\1",
          "\\y",
          "(?=a)*",
          "[a",
          "(a",
          "a)",
          "\\p{Nonsense}",
          "[z-a]"
        }) {
      fails(PatternSyntaxException.class, () -> Pattern.compile(refused));
    }
    fails(PatternSyntaxException.class, () -> "a".split("}"));
    fails(PatternSyntaxException.class, () -> "a".replaceAll("}", ""));
    fails(PatternSyntaxException.class, () -> new Scanner("a").useDelimiter("}"));
    fails(
        IllegalArgumentException.class,
        () -> Pattern.compile("a", Pattern.UNICODE_CHARACTER_CLASS));

    gives("(?#c)\\w", () -> Pattern.compile("(?#c)\\w").pattern());
    gives(Pattern.COMMENTS, () -> Pattern.compile("\\w", Pattern.COMMENTS).flags());
    gives(true, () -> Pattern.compile("}", Pattern.LITERAL).matcher("}").matches());
    gives(true, () -> Pattern.compile("É", Pattern.CASE_INSENSITIVE).matcher("é").matches());
    gives("[a, b,c]", () -> "a,b,c".split("(?#c),", 2));
    gives("[a, b]", () -> TextUtils.split("a,b", "(?#c),"));
    gives("x b", () -> "é b".replaceFirst("\\w", "x"));
    gives("é", () -> new Scanner("-é-").findWithinHorizon("\\w", 0));
    gives(Build.VERSION.SDK_INT <= 28 ? "[, a, b]" : "[a, b]", () -> "ab".split(""));
    if (Build.VERSION.SDK_INT < 34) {
      gives("x", () -> "a".replaceAll("a", "$x"));
    } else {
      fails(IllegalArgumentException.class, () -> "a".replaceAll("a", "$x"));
    }
  }

  private void matches(String regex, String text) {
    gives(true, () -> text.matches(regex) && Pattern.matches(regex, text));
  }
}
