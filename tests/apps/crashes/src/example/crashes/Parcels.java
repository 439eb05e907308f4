package example.crashes;

import android.app.Activity;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.os.Bundle;
import android.os.Handler;
import android.os.Parcel;
import android.os.Parcelable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.function.Consumer;

/** What cannot cross the binder. */
@SuppressWarnings("deprecation")
final class Parcels extends Subject {
  private static final int TOO_LARGE = 2 << 20;

  @SuppressWarnings("serial")
  static class Holder implements Serializable {
    final Object member = new Object();
  }

  public static class NoCreator implements Parcelable {
    @Override
    public int describeContents() {
      return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {}
  }

  Parcels(Main app) {
    super(app);
    crash(
        "Large clip",
        "TransactionTooLargeException",
        "android_util_Binder.cpp signalExceptionForError",
        () ->
            service(ClipboardManager.class)
                .setPrimaryClip(
                    ClipData.newPlainText(
                        null, new String(new char[TOO_LARGE]).replace('\0', 'a'))));
    crash(
        "Large intent",
        "TransactionTooLargeException",
        "android_util_Binder.cpp signalExceptionForError",
        () -> app.startActivity(second().putExtra("bytes", new byte[TOO_LARGE])));
    crash(
        "Large broadcast",
        "TransactionTooLargeException",
        "android_util_Binder.cpp signalExceptionForError",
        () ->
            app.sendBroadcast(
                new Intent("example.crashes.PING").putExtra("bytes", new byte[TOO_LARGE])));
    crash(
        "Large result",
        "TransactionTooLargeException",
        "android_util_Binder.cpp signalExceptionForError",
        () ->
            Second.open(
                app,
                second -> {
                  second.setResult(
                      Activity.RESULT_OK, new Intent().putExtra("bytes", new byte[TOO_LARGE]));
                  second.finish();
                }));
    crash(
        "Large state",
        "TransactionTooLargeException",
        "PendingTransactionActions.java StopInfo.run",
        () -> saveAndStop(state -> state.putByteArray("bytes", new byte[TOO_LARGE])));
    crash(
        "Bad member",
        "NotSerializableException",
        "Parcel.java writeSerializable",
        () -> app.startActivity(second().putExtra("holder", new Holder())));
    crash(
        "Bad state",
        "NotSerializableException",
        "Parcel.java writeSerializable",
        () -> saveAndStop(state -> state.putSerializable("holder", new Holder())));
    crash(
        "Bad list",
        "IllegalArgumentException: unknown type",
        "Parcel.java getValueType",
        () ->
            app.startActivity(
                second().putExtra("list", new ArrayList<>(Arrays.asList(new Object())))));
    crash(
        "No creator",
        "BadParcelableException: CREATOR",
        "Parcel.java readParcelableCreatorInternal",
        () -> {
          Second.onCreate = second -> second.getIntent().getParcelableExtra("item");
          app.startActivity(second().putExtra("item", new NoCreator()));
        });
    crash(
        "List type",
        "ClassCastException",
        "Parcel.java readValue",
        () -> {
          Second.onCreate =
              second -> ((LinkedList<?>) second.getIntent().getSerializableExtra("list")).size();
          app.startActivity(second().putExtra("list", new LinkedList<>(Arrays.asList("a"))));
        });
  }

  private Intent second() {
    return new Intent(app, Second.class);
  }

  private void saveAndStop(Consumer<Bundle> fill) {
    Second.state = new Bundle();
    fill.accept(Second.state);
    Second.open(
        app,
        second ->
            new Handler()
                .postDelayed(() -> second.startActivity(new Intent(second, Main.class)), 100));
  }
}
