package pinchpoint.desktop.libcore;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What {@code reversed()} returns: a view, but a copy for a deque or a merely sorted collection.
 */
final class Reversed {
  private Reversed() {}

  static Object of(Object sequence) {
    if (sequence instanceof Deque<?> deque) {
      LinkedList<Object> copy = new LinkedList<>();
      deque.forEach(copy::addFirst);
      return copy;
    } else if (sequence instanceof List<?> list) {
      return new OfList<>(list);
    } else if (sequence instanceof SortedSet<?> set) {
      return (set instanceof NavigableSet<?> own ? own : new TreeSet<>(set)).descendingSet();
    } else if (sequence instanceof SortedMap<?, ?> map) {
      return (map instanceof NavigableMap<?, ?> own ? own : new TreeMap<>(map)).descendingMap();
    } else if (sequence instanceof Map<?, ?> map) {
      return new OfMap<>(map);
    }
    return sequence instanceof Set<?> set
        ? new OfSet<>(set)
        : new OfList<>(new ArrayList<>((Collection<?>) sequence));
  }

  static boolean isView(Object value) {
    return value instanceof OfSet || value instanceof OfMap;
  }

  private static final class OfList<E> extends AbstractList<E> {
    private final List<E> base;

    OfList(List<E> base) {
      this.base = base;
    }

    @Override
    public int size() {
      return base.size();
    }

    @Override
    public E get(int index) {
      return base.get(size() - 1 - index);
    }

    @Override
    public E set(int index, E element) {
      return base.set(size() - 1 - index, element);
    }

    @Override
    public void add(int index, E element) {
      base.add(size() - index, element);
    }

    @Override
    public E remove(int index) {
      return base.remove(size() - 1 - index);
    }
  }

  private static final class OfSet<E> extends AbstractSet<E> {
    private final Set<E> base;

    OfSet(Set<E> base) {
      this.base = base;
    }

    @Override
    public int size() {
      return base.size();
    }

    @Override
    public boolean add(E element) {
      return base.add(element);
    }

    @Override
    public Iterator<E> iterator() {
      List<E> order = new ArrayList<>(base);
      Collections.reverse(order);
      Iterator<E> each = order.iterator();
      return new Iterator<>() {
        private E last;

        @Override
        public boolean hasNext() {
          return each.hasNext();
        }

        @Override
        public E next() {
          return last = each.next();
        }

        @Override
        public void remove() {
          each.remove();
          base.remove(last);
        }
      };
    }
  }

  private static final class OfMap<K, V> extends AbstractMap<K, V> {
    private final Map<K, V> base;

    OfMap(Map<K, V> base) {
      this.base = base;
    }

    @Override
    public V get(Object key) {
      return base.get(key);
    }

    @Override
    public V put(K key, V value) {
      return base.put(key, value);
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
      return new OfSet<>(base.entrySet());
    }
  }
}
