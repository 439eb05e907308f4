package pinchpoint.desktop.libcore;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The methods of Java 21's sequenced collections, which Android 15 has. Each takes the receiver
 * first. With {@code virtual}, the receiver's own method is called if it has one.
 */
public final class Sequences {
  private static final ClassValue<Map<String, Optional<MethodHandle>>> OWN_METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, Optional<MethodHandle>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };
  private static final MethodType ADDS = MethodType.methodType(void.class, Object.class);
  private static final MethodType GETS = MethodType.methodType(Object.class);
  private static final MethodType PUTS = MethodType.genericMethodType(2);
  private static final MethodType GETS_ENTRY = MethodType.methodType(Map.Entry.class);

  private Sequences() {}

  /** {@code kind} is Collection, Set or Map. */
  public static boolean isSequenced(Object value, Class<?> kind) {
    return kind.isInstance(value)
        && (value instanceof List
            || value instanceof Deque
            || value instanceof LinkedHashSet
            || value instanceof SortedSet
            || value instanceof LinkedHashMap
            || value instanceof SortedMap
            || Reversed.isView(value));
  }

  public static void addFirst(Object self, Object element, boolean virtual) throws Throwable {
    call(self, virtual, "addFirst", ADDS, () -> add(elements(self), element, true), element);
  }

  public static void addLast(Object self, Object element, boolean virtual) throws Throwable {
    call(self, virtual, "addLast", ADDS, () -> add(elements(self), element, false), element);
  }

  public static Object getFirst(Object self, boolean virtual) throws Throwable {
    return call(self, virtual, "getFirst", GETS, () -> end(elements(self), true, false));
  }

  public static Object getLast(Object self, boolean virtual) throws Throwable {
    return call(self, virtual, "getLast", GETS, () -> end(elements(self), false, false));
  }

  public static Object removeFirst(Object self, boolean virtual) throws Throwable {
    return call(self, virtual, "removeFirst", GETS, () -> end(elements(self), true, true));
  }

  public static Object removeLast(Object self, boolean virtual) throws Throwable {
    return call(self, virtual, "removeLast", GETS, () -> end(elements(self), false, true));
  }

  public static Object reversed(Object self, boolean virtual) throws Throwable {
    MethodType shape = MethodType.methodType(self instanceof Deque ? Deque.class : List.class);
    return call(self, virtual, "reversed", shape, () -> Reversed.of(self));
  }

  public static Object putFirst(Object self, Object key, Object value, boolean virtual)
      throws Throwable {
    return call(
        self, virtual, "putFirst", PUTS, () -> put(map(self), key, value, true), key, value);
  }

  public static Object putLast(Object self, Object key, Object value, boolean virtual)
      throws Throwable {
    return call(
        self, virtual, "putLast", PUTS, () -> put(map(self), key, value, false), key, value);
  }

  public static Object firstEntry(Object self, boolean virtual) throws Throwable {
    return call(self, virtual, "firstEntry", GETS_ENTRY, () -> entry(map(self), true, false));
  }

  public static Object lastEntry(Object self, boolean virtual) throws Throwable {
    return call(self, virtual, "lastEntry", GETS_ENTRY, () -> entry(map(self), false, false));
  }

  public static Object pollFirstEntry(Object self, boolean virtual) throws Throwable {
    return call(self, virtual, "pollFirstEntry", GETS_ENTRY, () -> entry(map(self), true, true));
  }

  public static Object pollLastEntry(Object self, boolean virtual) throws Throwable {
    return call(self, virtual, "pollLastEntry", GETS_ENTRY, () -> entry(map(self), false, true));
  }

  public static Object sequencedKeySet(Object self, boolean virtual) {
    return map(self).keySet();
  }

  public static Object sequencedValues(Object self, boolean virtual) {
    return map(self).values();
  }

  public static Object sequencedEntrySet(Object self, boolean virtual) {
    return map(self).entrySet();
  }

  private static Object call(
      Object self,
      boolean virtual,
      String name,
      MethodType shape,
      Supplier<Object> inherited,
      Object... arguments)
      throws Throwable {
    Class<?> type = self.getClass();
    Optional<MethodHandle> own =
        virtual
            ? OWN_METHODS.get(type).computeIfAbsent(name, key -> find(type, name, shape))
            : Optional.empty();
    return own.isEmpty() ? inherited.get() : own.get().bindTo(self).invokeWithArguments(arguments);
  }

  private static Optional<MethodHandle> find(Class<?> type, String name, MethodType shape) {
    try {
      MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      return Optional.of(lookup.findVirtual(type, name, shape));
    } catch (NoSuchMethodException | IllegalAccessException none) {
      return Optional.empty();
    }
  }

  private static Object add(Collection<Object> all, Object element, boolean first) {
    if (all instanceof List<Object> list) {
      list.add(first ? 0 : list.size(), element);
    } else if (all instanceof SortedSet) {
      throw new UnsupportedOperationException();
    } else {
      all.remove(element);
      List<Object> after = first ? new ArrayList<>(all) : List.of();
      all.removeAll(after);
      all.add(element);
      all.addAll(after);
    }
    return null;
  }

  private static Object put(Map<Object, Object> map, Object key, Object value, boolean first) {
    if (map instanceof SortedMap) {
      throw new UnsupportedOperationException();
    }
    Object old = map.remove(key);
    Map<Object, Object> after = first ? new LinkedHashMap<>(map) : Map.of();
    after.keySet().forEach(map::remove);
    map.put(key, value);
    map.putAll(after);
    return old;
  }

  private static Object end(Collection<?> all, boolean first, boolean remove) {
    if (all.isEmpty()) {
      throw new NoSuchElementException();
    } else if (all instanceof List<?> list) {
      int index = first ? 0 : list.size() - 1;
      return remove ? list.remove(index) : list.get(index);
    }
    Iterator<?> each =
        !first && all instanceof NavigableSet<?> set ? set.descendingIterator() : all.iterator();
    Object found = each.next();
    while (!first && !(all instanceof NavigableSet) && each.hasNext()) {
      found = each.next();
    }
    if (remove) {
      each.remove();
    }
    return found;
  }

  private static Object entry(Map<?, ?> map, boolean first, boolean remove) {
    if (map.isEmpty()) {
      return null;
    }
    Map<?, ?> from = !first && map instanceof NavigableMap<?, ?> tree ? tree.descendingMap() : map;
    Map.Entry<?, ?> live = (Map.Entry<?, ?>) end(from.entrySet(), first || from != map, false);
    Map.Entry<?, ?> copy = new AbstractMap.SimpleImmutableEntry<>(live);
    if (remove) {
      map.remove(copy.getKey());
    }
    return copy;
  }

  @SuppressWarnings("unchecked") // The app's own types were erased long ago.
  private static Collection<Object> elements(Object self) {
    return (Collection<Object>) self;
  }

  @SuppressWarnings("unchecked")
  private static Map<Object, Object> map(Object self) {
    return (Map<Object, Object>) self;
  }
}
