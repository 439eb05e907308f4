package pinchpoint.desktop.libcore;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.security.SecureRandomSpi;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.platform.Lasting;

/**
 * The app's unseeded random numbers, which are the same on every clean start. The main thread has a
 * series of its own, so that the timing of other threads does not change what it draws.
 */
public final class Chance {
  private static final long MAIN_SEED = 0x5EED_0001_9E37_79B9L;
  private static final long BACKGROUND_SEED = 0x5EED_0002_7F4A_7C15L;
  private static final Random MAIN = new Random(MAIN_SEED);
  private static final Random BACKGROUND = new Random(BACKGROUND_SEED);

  private static volatile Thread mainThread;
  private static volatile boolean secretsMatter;
  private static int earlierLives;

  private Chance() {}

  /** Main thread only. With a network, keys and identifiers reach real servers. */
  public static void restart(boolean hasNetwork) {
    mainThread = Thread.currentThread();
    secretsMatter = hasNetwork;
    // An app that has stored random ids must not draw the same ones again.
    earlierLives = Lasting.keep("lives", () -> earlierLives + 1).orElse(0);
    MAIN.setSeed(MAIN_SEED + earlierLives);
    BACKGROUND.setSeed(BACKGROUND_SEED + earlierLives);
  }

  public static long seed() {
    return series().nextLong();
  }

  public static double random() {
    return series().nextDouble();
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, series());
  }

  public static UUID randomUUID() {
    if (secretsMatter) {
      return UUID.randomUUID();
    }
    ByteBuffer bytes = ByteBuffer.allocate(16).putLong(seed()).putLong(seed());
    // The bits that give the version and the variant.
    bytes.put(6, (byte) (bytes.get(6) & 0x0F | 0x40)).put(8, (byte) (bytes.get(8) & 0x3F | 0x80));
    return new UUID(bytes.getLong(0), bytes.getLong(8));
  }

  public static void adopt(SecureRandom random) {
    if (!secretsMatter) {
      ReflectionHelpers.setField(SecureRandom.class, random, "secureRandomSpi", new Repeatable());
    }
  }

  private static Random series() {
    return Thread.currentThread() == mainThread ? MAIN : BACKGROUND;
  }

  private static final class Repeatable extends SecureRandomSpi {
    private static final long serialVersionUID = 1;

    /** On Android a seed only adds to the system's, so no app can count on it. */
    @Override
    protected void engineSetSeed(byte[] seed) {}

    @Override
    protected void engineNextBytes(byte[] bytes) {
      series().nextBytes(bytes);
    }

    @Override
    protected byte[] engineGenerateSeed(int length) {
      byte[] seed = new byte[length];
      engineNextBytes(seed);
      return seed;
    }
  }
}
