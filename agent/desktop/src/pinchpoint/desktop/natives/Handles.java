package pinchpoint.desktop.natives;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Numbers that stand for objects, where native code would hand out addresses. */
final class Handles<T> {
  private final Map<Long, T> objects = new ConcurrentHashMap<>();
  private final AtomicLong last = new AtomicLong();

  long add(T object) {
    long handle = last.incrementAndGet();
    objects.put(handle, object);
    return handle;
  }

  T get(long handle) {
    return objects.get(handle);
  }

  T remove(long handle) {
    return objects.remove(handle);
  }
}
