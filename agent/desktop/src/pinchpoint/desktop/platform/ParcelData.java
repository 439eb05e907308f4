package pinchpoint.desktop.platform;

import android.os.Parcel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.robolectric.util.ReflectionHelpers;

/** A parcel's contents, laid out as libbinder does, so that sizes and misreadings are a phone's. */
public final class ParcelData {
  // A binder or a file descriptor takes this much room, with its stability word.
  private static final int OBJECT_BYTES = 28;
  private static final Map<Long, ParcelData> OPEN = new ConcurrentHashMap<>();
  private static final AtomicLong HANDLES = new AtomicLong();

  /** Bytes that are here and would not be in a phone's parcel. */
  private record Surplus(long bytes) {}

  private final NavigableMap<Integer, Object> objects = new TreeMap<>();
  private ByteBuffer bytes = allocate(0);
  private int size;
  private int position;
  private boolean allowsFiles = true;

  private ParcelData() {}

  public static long open() {
    long handle = HANDLES.incrementAndGet();
    OPEN.put(handle, new ParcelData());
    return handle;
  }

  public static void close(long handle) {
    OPEN.remove(handle);
  }

  public static ParcelData of(long handle) {
    ParcelData data = OPEN.get(handle);
    // Android ignores calls to a parcel that has been destroyed.
    return data != null ? data : new ParcelData();
  }

  public static ParcelData of(Parcel parcel) {
    return of(ReflectionHelpers.<Long>getField(parcel, "mNativePtr"));
  }

  public int size() {
    return size;
  }

  /** What a phone would send. */
  long transactionSize() {
    return size
        - objects.values().stream()
            .mapToLong(each -> each instanceof Surplus surplus ? surplus.bytes : 0)
            .sum();
  }

  /** Says that what is written next takes this many bytes more than on a phone. */
  public void noteSurplus(long surplus) {
    objects.put(position, new Surplus(surplus));
  }

  public int position() {
    return position;
  }

  public int capacity() {
    return bytes.capacity();
  }

  public int available() {
    return Math.max(0, size - position);
  }

  public boolean allowsFiles() {
    return allowsFiles;
  }

  public void allowFiles(boolean allowed) {
    allowsFiles = allowed;
  }

  public void seek(int to) {
    position = to;
  }

  public void resize(int to) {
    reserve(to);
    size = to;
    position = Math.min(position, to);
    objects.tailMap(to, true).clear();
  }

  public void reserve(int capacity) {
    if (capacity > bytes.capacity()) {
      bytes = allocate(capacity).put(0, bytes.array(), 0, size);
    }
  }

  public void clear() {
    bytes = allocate(0);
    resize(0);
    allowsFiles = true;
  }

  public void writeInt(int value) {
    int at = extend(Integer.BYTES);
    bytes.putInt(at, value);
  }

  public void writeLong(long value) {
    int at = extend(Long.BYTES);
    bytes.putLong(at, value);
  }

  public void writeBytes(byte[] source, int offset, int length) {
    int at = extend(padded(length));
    bytes.put(at, source, offset, length);
  }

  /** As UTF-16, with its length before it and a zero after it. */
  public void writeString(String text) {
    writeInt(text == null ? -1 : text.length());
    if (text != null) {
      int at = extend(padded(2 * text.length() + 2));
      bytes.slice(at, 2 * text.length()).order(bytes.order()).asCharBuffer().put(text);
    }
  }

  public void writeObject(Object object) {
    int at = extend(OBJECT_BYTES);
    objects.compute(at, (place, old) -> object);
  }

  /** Like each read, it gives zero or null past the end. */
  public int readInt() {
    int at = consume(Integer.BYTES);
    return at < 0 ? 0 : bytes.getInt(at);
  }

  public long readLong() {
    int at = consume(Long.BYTES);
    return at < 0 ? 0 : bytes.getLong(at);
  }

  public byte[] readBytes(int length) {
    int at = length < 0 ? -1 : consume(padded(length));
    return at < 0 ? null : Arrays.copyOfRange(bytes.array(), at, at + length);
  }

  public String readString() {
    int length = available() < Integer.BYTES ? -1 : readInt();
    int at = length < 0 || length > available() ? -1 : consume(padded(2 * length + 2));
    return at < 0 || bytes.getChar(at + 2 * length) != 0
        ? null
        : bytes.slice(at, 2 * length).order(bytes.order()).asCharBuffer().toString();
  }

  public <T> T readObject(Class<T> type) {
    Object found = objects.get(consume(OBJECT_BYTES));
    return type.isInstance(found) ? type.cast(found) : null;
  }

  public boolean has(Class<?> type, int offset, int length) {
    return objects.subMap(offset, offset + length).values().stream().anyMatch(type::isInstance);
  }

  public byte[] copy(int offset, int length) {
    return Arrays.copyOfRange(bytes.array(), offset, offset + length);
  }

  public void append(ParcelData other, int offset, int length) {
    int at = extend(length);
    bytes.put(at, other.bytes.array(), offset, length);
    Map.copyOf(other.objects.subMap(offset, offset + length))
        .forEach((place, object) -> objects.put(at + place - offset, object));
  }

  /** Makes zeroed room at the position, moves past it, and returns where it starts. */
  private int extend(int length) {
    int at = position;
    position += length;
    if (position > bytes.capacity()) {
      reserve(position + position / 2 + 64);
    }
    Arrays.fill(bytes.array(), at, position, (byte) 0);
    size = Math.max(size, position);
    return at;
  }

  /** Returns where the next bytes start, or -1 if there are too few. */
  private int consume(int length) {
    if (length < 0 || length > available()) {
      return -1;
    }
    position += length;
    return position - length;
  }

  private static int padded(int length) {
    return length + 3 & ~3;
  }

  private static ByteBuffer allocate(int capacity) {
    return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
  }
}
