package pinchpoint.desktop.shadows;

import android.os.IBinder;
import android.os.Parcel;
import java.io.FileDescriptor;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.platform.AppClassLoader;
import pinchpoint.desktop.platform.ParcelData;

/**
 * Parcel's native half. Robolectric's keeps typed values in place of bytes, so it fails on a
 * Parcelable that reads other types than it wrote, which a phone lets pass.
 */
@Implements(Parcel.class)
public class ParcelShadow {
  @RealObject private Parcel parcel;

  @Implementation
  protected static long nativeCreate() {
    return ParcelData.open();
  }

  @Implementation
  protected static void nativeDestroy(long handle) {
    ParcelData.close(handle);
  }

  @Implementation
  protected static void nativeFreeBuffer(long handle) {
    ParcelData.of(handle).clear();
  }

  @Implementation
  protected static int nativeDataSize(long handle) {
    return ParcelData.of(handle).size();
  }

  @Implementation
  protected static int nativeDataAvail(long handle) {
    return ParcelData.of(handle).available();
  }

  @Implementation
  protected static int nativeDataPosition(long handle) {
    return ParcelData.of(handle).position();
  }

  @Implementation
  protected static int nativeDataCapacity(long handle) {
    return ParcelData.of(handle).capacity();
  }

  @Implementation
  protected static void nativeSetDataSize(long handle, int value) {
    ParcelData.of(handle).resize(value);
  }

  @Implementation
  protected static void nativeSetDataPosition(long handle, int value) {
    ParcelData.of(handle).seek(value);
  }

  @Implementation
  protected static void nativeSetDataCapacity(long handle, int value) {
    ParcelData.of(handle).reserve(value);
  }

  @Implementation
  protected static boolean nativePushAllowFds(long handle, boolean allowed) {
    boolean before = ParcelData.of(handle).allowsFiles();
    ParcelData.of(handle).allowFiles(before && allowed);
    return before;
  }

  @Implementation
  protected static void nativeRestoreAllowFds(long handle, boolean allowed) {
    ParcelData.of(handle).allowFiles(allowed);
  }

  @Implementation
  protected static void nativeWriteInt(long handle, int value) {
    ParcelData.of(handle).writeInt(value);
  }

  @Implementation
  protected static int nativeReadInt(long handle) {
    return ParcelData.of(handle).readInt();
  }

  @Implementation
  protected static void nativeWriteLong(long handle, long value) {
    ParcelData.of(handle).writeLong(value);
  }

  @Implementation
  protected static long nativeReadLong(long handle) {
    return ParcelData.of(handle).readLong();
  }

  @Implementation
  protected static void nativeWriteFloat(long handle, float value) {
    ParcelData.of(handle).writeInt(Float.floatToRawIntBits(value));
  }

  @Implementation
  protected static float nativeReadFloat(long handle) {
    return Float.intBitsToFloat(ParcelData.of(handle).readInt());
  }

  @Implementation
  protected static void nativeWriteDouble(long handle, double value) {
    ParcelData.of(handle).writeLong(Double.doubleToRawLongBits(value));
  }

  @Implementation
  protected static double nativeReadDouble(long handle) {
    return Double.longBitsToDouble(ParcelData.of(handle).readLong());
  }

  @Implementation
  protected static void nativeWriteString(long handle, String text) {
    ParcelData.of(handle).writeString(text);
  }

  @Implementation
  protected static String nativeReadString(long handle) {
    return ParcelData.of(handle).readString();
  }

  @Implementation
  protected static void nativeWriteString16(long handle, String text) {
    ParcelData.of(handle).writeString(text);
  }

  @Implementation
  protected static String nativeReadString16(long handle) {
    return ParcelData.of(handle).readString();
  }

  @Implementation
  protected static void nativeWriteString8(long handle, String text) {
    byte[] ended = text == null ? new byte[0] : (text + '\0').getBytes(StandardCharsets.UTF_8);
    ParcelData.of(handle).writeInt(ended.length - 1);
    ParcelData.of(handle).writeBytes(ended, 0, ended.length);
  }

  @Implementation
  protected static String nativeReadString8(long handle) {
    int length = ParcelData.of(handle).readInt();
    byte[] ended = length < 0 ? null : ParcelData.of(handle).readBytes(length + 1);
    return ended == null || ended[length] != 0
        ? null
        : new String(ended, 0, length, StandardCharsets.UTF_8);
  }

  /** Old levels check the range with a method that the JDK lacks. */
  @Implementation
  protected void writeByteArray(byte[] bytes, int offset, int length) {
    if (bytes != null && (offset < 0 || length < 0 || offset > bytes.length - length)) {
      throw new ArrayIndexOutOfBoundsException(
          "length=" + bytes.length + "; regionStart=" + offset + "; regionLength=" + length);
    }
    parcel.writeInt(bytes == null ? -1 : length);
    if (bytes != null) {
      ParcelData.of(parcel).writeBytes(bytes, offset, length);
    }
  }

  @Implementation
  protected void writeBlob(byte[] bytes, int offset, int length) {
    writeByteArray(bytes, offset, length);
  }

  @Implementation
  protected static byte[] nativeCreateByteArray(long handle) {
    return ParcelData.of(handle).readBytes(ParcelData.of(handle).readInt());
  }

  @Implementation
  protected static byte[] nativeReadBlob(long handle) {
    return nativeCreateByteArray(handle);
  }

  @Implementation
  protected static boolean nativeReadByteArray(long handle, byte[] into, int length) {
    byte[] found = nativeCreateByteArray(handle);
    if (found == null || found.length != length) {
      return false;
    }
    System.arraycopy(found, 0, into, 0, length);
    return true;
  }

  @Implementation
  protected static void nativeWriteStrongBinder(long handle, IBinder binder) {
    ParcelData.of(handle).writeObject(binder);
  }

  @Implementation
  protected static IBinder nativeReadStrongBinder(long handle) {
    return ParcelData.of(handle).readObject(IBinder.class);
  }

  @Implementation
  protected static void nativeWriteFileDescriptor(long handle, FileDescriptor file) {
    if (!ParcelData.of(handle).allowsFiles()) {
      throw new RuntimeException("Not allowed to write file descriptors here");
    }
    ParcelData.of(handle).writeObject(file);
  }

  @Implementation
  protected static FileDescriptor nativeReadFileDescriptor(long handle) {
    return ParcelData.of(handle).readObject(FileDescriptor.class);
  }

  @Implementation
  protected static boolean nativeHasFileDescriptors(long handle) {
    return nativeHasFileDescriptorsInRange(handle, 0, nativeDataSize(handle));
  }

  @Implementation
  protected static boolean nativeHasFileDescriptorsInRange(long handle, int offset, int length) {
    return ParcelData.of(handle).has(FileDescriptor.class, offset, length);
  }

  @Implementation
  protected static boolean nativeHasBinders(long handle) {
    return nativeHasBindersInRange(handle, 0, nativeDataSize(handle));
  }

  @Implementation
  protected static boolean nativeHasBindersInRange(long handle, int offset, int length) {
    return ParcelData.of(handle).has(IBinder.class, offset, length);
  }

  @Implementation
  protected static byte[] nativeMarshall(long handle) {
    if (nativeHasBinders(handle) || nativeHasFileDescriptors(handle)) {
      throw new RuntimeException(
          "Tried to marshall a Parcel that contains objects (binders or FDs).");
    }
    return ParcelData.of(handle).copy(0, nativeDataSize(handle));
  }

  @Implementation
  protected static void nativeUnmarshall(long handle, byte[] bytes, int offset, int length) {
    ParcelData data = ParcelData.of(handle);
    data.resize(0);
    data.writeBytes(bytes, offset, length);
    data.resize(length);
  }

  @Implementation
  protected static void nativeAppendFrom(long handle, long other, int offset, int length) {
    if (offset < 0 || length < 0 || offset > nativeDataSize(other) - length) {
      throw new IllegalArgumentException();
    }
    ParcelData.of(handle).append(ParcelData.of(other), offset, length);
  }

  @Implementation
  protected static int nativeCompareData(long handle, long other) {
    return Arrays.compare(
        ParcelData.of(handle).copy(0, nativeDataSize(handle)),
        ParcelData.of(other).copy(0, nativeDataSize(other)));
  }

  @Implementation
  protected static boolean nativeCompareDataInRange(
      long handle, int offset, long other, int otherOffset, int length) {
    return Arrays.equals(
        ParcelData.of(handle).copy(offset, length), ParcelData.of(other).copy(otherOffset, length));
  }

  @Implementation
  protected static void nativeWriteInterfaceToken(long handle, String name) {
    ParcelData.of(handle).writeString(name);
  }

  @Implementation
  protected static void nativeEnforceInterface(long handle, String name) {
    if (!name.equals(ParcelData.of(handle).readString())) {
      throw new SecurityException("Binder invocation to an incorrect interface");
    }
  }

  @Implementation(maxSdk = 32)
  protected Serializable readSerializable(ClassLoader loader) {
    return Shadow.directlyOn(parcel, Parcel.class, "readSerializable", orApps(loader));
  }

  @Implementation(minSdk = 33)
  protected Object readSerializableInternal(ClassLoader loader, Class<?> type) {
    return Shadow.directlyOn(
        parcel,
        Parcel.class,
        "readSerializableInternal",
        orApps(loader),
        ReflectionHelpers.ClassParameter.from(Class.class, type));
  }

  /** Given no loader, a stream takes the nearest on the stack, which on a phone is the app's. */
  private static ReflectionHelpers.ClassParameter<ClassLoader> orApps(ClassLoader loader) {
    return ReflectionHelpers.ClassParameter.from(
        ClassLoader.class, loader != null ? loader : AppClassLoader.current());
  }
}
