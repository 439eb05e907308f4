package pinchpoint.desktop.platform;

import android.content.Intent;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import android.os.TransactionTooLargeException;
import java.util.Set;
import java.util.stream.Stream;

/** Carries a call's intents and bundles out of the app's process, through a parcel. */
public final class Transaction {
  // A process has a buffer of 1 MiB less two pages. A call that waits for no reply may take half.
  private static final int BUFFER_BYTES = (1 << 20) - 2 * 4096;
  private static final Set<String> ONE_WAY = Set.of("activityStopped", "finishReceiver");

  private Transaction() {}

  /** The call as the system gets it. It throws whatever the app's objects throw when written. */
  static BinderCall receive(BinderCall call) throws TransactionTooLargeException {
    if (call.arguments() == null || Stream.of(call.arguments()).noneMatch(Transaction::isCarried)) {
      return call;
    }
    Parcel parcel = Parcel.obtain();
    try {
      Stream.of(call.arguments()).forEach(argument -> write(argument, parcel));
      check(parcel, ONE_WAY.contains(call.name()) ? BUFFER_BYTES / 2 : BUFFER_BYTES);
      parcel.setDataPosition(0);
      return new BinderCall(
          call.method(), Stream.of(call.arguments()).map(sent -> read(sent, parcel)).toArray());
    } finally {
      parcel.recycle();
    }
  }

  /** The value as the system gets it, for a service that is a shadow. */
  public static <T extends Parcelable> T send(T value, Parcelable.Creator<T> creator)
      throws TransactionTooLargeException {
    Parcel parcel = Parcel.obtain();
    try {
      value.writeToParcel(parcel, 0);
      check(parcel, BUFFER_BYTES);
      parcel.setDataPosition(0);
      return creator.createFromParcel(parcel);
    } finally {
      parcel.recycle();
    }
  }

  private static void check(Parcel parcel, int limit) throws TransactionTooLargeException {
    long size = ParcelData.of(parcel).transactionSize();
    if (size > limit) {
      throw new TransactionTooLargeException("data parcel size " + size + " bytes");
    }
  }

  private static boolean isCarried(Object argument) {
    return argument instanceof Intent || argument instanceof Intent[] || argument instanceof Bundle;
  }

  private static void write(Object argument, Parcel parcel) {
    if (argument instanceof Intent[] intents) {
      Stream.of(intents).forEach(each -> write(each, parcel));
    } else if (isCarried(argument)) {
      ((Parcelable) argument).writeToParcel(parcel, 0);
    }
  }

  private static Object read(Object sent, Parcel parcel) {
    if (sent instanceof Intent[] intents) {
      return Stream.of(intents).map(each -> read(each, parcel)).toArray(Intent[]::new);
    } else if (sent instanceof Intent) {
      Intent intent = Intent.CREATOR.createFromParcel(parcel);
      // Our services look into extras, which a phone's would pass on unread.
      intent.setExtrasClassLoader(AppClassLoader.current());
      return intent;
    }
    return sent instanceof Bundle ? parcel.readBundle(AppClassLoader.current()) : sent;
  }
}
