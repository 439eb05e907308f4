package pinchpoint.desktop.libcore;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.random.RandomGenerator;

/** The static methods for collections that Android 15 has and JDK 17 lacks. */
public final class NewerCollections {
  private static final double LOAD_FACTOR = 0.75;

  private NewerCollections() {}

  public static <K, V> HashMap<K, V> newHashMap(int size) {
    return new HashMap<>(capacityFor(size));
  }

  public static <K, V> LinkedHashMap<K, V> newLinkedHashMap(int size) {
    return new LinkedHashMap<>(capacityFor(size));
  }

  public static <K, V> WeakHashMap<K, V> newWeakHashMap(int size) {
    return new WeakHashMap<>(capacityFor(size));
  }

  public static <E> HashSet<E> newHashSet(int size) {
    return new HashSet<>(capacityFor(size));
  }

  public static <E> LinkedHashSet<E> newLinkedHashSet(int size) {
    return new LinkedHashSet<>(capacityFor(size));
  }

  public static <E> Set<E> newSequencedSetFromMap(Map<E, Boolean> map) {
    return Collections.newSetFromMap(map);
  }

  public static <E> Collection<E> unmodifiableSequencedCollection(Collection<E> collection) {
    return Collections.unmodifiableCollection(collection);
  }

  public static <E> Set<E> unmodifiableSequencedSet(Set<E> set) {
    return Collections.unmodifiableSet(set);
  }

  public static <K, V> Map<K, V> unmodifiableSequencedMap(Map<K, V> map) {
    return Collections.unmodifiableMap(map);
  }

  public static void shuffle(List<?> list, RandomGenerator source) {
    Collections.shuffle(list, source instanceof Random random ? random : new Adapter(source));
  }

  private static int capacityFor(int size) {
    if (size < 0) {
      throw new IllegalArgumentException("Negative number of elements: " + size);
    }
    return (int) Math.ceil(size / LOAD_FACTOR);
  }

  private static final class Adapter extends Random {
    private static final long serialVersionUID = 1;

    private final transient RandomGenerator source;

    Adapter(RandomGenerator source) {
      this.source = source;
    }

    @Override
    public int nextInt(int bound) {
      return source.nextInt(bound);
    }
  }
}
