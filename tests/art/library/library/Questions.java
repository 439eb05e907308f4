package library;

import java.util.Random;
import java.util.concurrent.Callable;

/**
 * Asks the core library seeded questions, and prints each with its answer: {@code Questions SEED
 * ROUNDS}. {@link Random} gives the same numbers on every runtime.
 */
public final class Questions {
  final Random random;

  private final StringBuilder out = new StringBuilder();

  private Questions(long seed) {
    random = new Random(seed);
  }

  public static void main(String[] arguments) {
    Questions questions = new Questions(Long.parseLong(arguments[0]));
    for (int round = Integer.parseInt(arguments[1]); round > 0; round--) {
      Expressions.ask(questions);
      Values.ask(questions);
    }
    Expressions.askWhatOnceDisagreed(questions);
    System.out.print(questions.out);
  }

  /** Of an exception only the class counts, since most messages are the JDK's on the desktop. */
  void ask(String topic, Object subject, Callable<?> question) {
    Object answer;
    try {
      answer = question.call();
    } catch (Exception thrown) {
      answer = thrown.getClass().getName();
    }
    out.append(topic + "\t" + inAscii(subject) + "\t" + inAscii(answer) + "\n");
  }

  /** One of the choices, which spaces separate. */
  String pick(String choices) {
    String[] each = choices.split(" ");
    return each[random.nextInt(each.length)].replace('␣', ' ');
  }

  String join(String choices, int most) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(most + 1); left > 0; left--) {
      text.append(pick(choices));
    }
    return text.toString();
  }

  private static String inAscii(Object value) {
    StringBuilder text = new StringBuilder();
    for (char each : String.valueOf(value).toCharArray()) {
      text.append(each >= ' ' && each <= '~' ? each : "<" + Integer.toHexString(each) + ">");
    }
    return text.toString();
  }
}
