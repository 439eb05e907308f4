package pinchpoint.desktop.platform;

import android.os.Parcel;
import android.os.Parcelable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * What the phone remembers of an app, beside its files, when the app's process has ended. It goes
 * through a file, so that it outlasts the JVM too.
 */
public final class Lasting {
  private static final Map<String, Supplier<?>> SOURCES = new ConcurrentHashMap<>();
  private static volatile Map<String, Object> left = Map.of();

  private Lasting() {}

  /**
   * Returns what an earlier process left under this name. {@code state} is asked for what to leave
   * next, which must be serializable.
   */
  @SuppressWarnings("unchecked") // A name always has one type.
  public static <T> Optional<T> keep(String name, Supplier<T> state) {
    SOURCES.put(name, state);
    return Optional.ofNullable((T) left.get(name));
  }

  /** For a new process. With no file, the app has just been installed. */
  @SuppressWarnings("unchecked") // We wrote it.
  public static void load(Path file) throws IOException {
    SOURCES.clear();
    left = Map.of();
    if (file != null) {
      try (ObjectInputStream saved = new ObjectInputStream(Files.newInputStream(file))) {
        left = (Map<String, Object>) saved.readObject();
      } catch (ClassNotFoundException damaged) {
        throw new IOException(damaged);
      }
    }
  }

  public static void save(Path file) throws IOException {
    Map<String, Object> all = new HashMap<>(left);
    SOURCES.forEach((name, state) -> all.put(name, state.get()));
    try (ObjectOutputStream saved = new ObjectOutputStream(Files.newOutputStream(file))) {
      saved.writeObject(all);
    }
  }

  public static byte[] bytesOf(Parcelable value) {
    Parcel parcel = Parcel.obtain();
    value.writeToParcel(parcel, 0);
    byte[] bytes = parcel.marshall();
    parcel.recycle();
    return bytes;
  }

  public static <T> T fromBytes(byte[] bytes, Parcelable.Creator<T> creator) {
    Parcel parcel = Parcel.obtain();
    parcel.unmarshall(bytes, 0, bytes.length);
    parcel.setDataPosition(0);
    T value = creator.createFromParcel(parcel);
    parcel.recycle();
    return value;
  }
}
