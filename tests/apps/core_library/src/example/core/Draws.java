package example.core;

import java.io.File;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;

/** Shows two draws from each unseeded source. */
public class Draws extends Checks {
  private enum Side {
    HEADS,
    TAILS
  }

  @Override
  void check() throws Exception {
    draw("Random", () -> new Random().nextLong());
    draw("Math", Math::random);
    draw("ThreadLocal", () -> ThreadLocalRandom.current().nextLong());
    draw("Splittable", () -> new SplittableRandom().nextLong());
    draw("shuffle", Draws::shuffled);
    draw("File", () -> File.createTempFile("new", null).getName());
    show("Enum " + Side.HEADS.hashCode() + " " + Side.TAILS.hashCode());
    draw("UUID", UUID::randomUUID);
    draw("Secure", () -> new SecureRandom().nextLong());
    draw("SHA1PRNG", () -> SecureRandom.getInstance("SHA1PRNG").nextLong());
  }

  private void draw(String source, Callable<?> next) throws Exception {
    show(source + " " + next.call() + " " + next.call());
  }

  private static String shuffled() {
    List<String> letters = Arrays.asList("a,b,c,d,e,f,g,h,i,j,k,l,m".split(","));
    Collections.shuffle(letters);
    return String.join("", letters);
  }
}
