package pinchpoint.desktop.messaging;

import android.app.ActivityManager;
import android.app.PendingIntent;
import android.content.ActivityNotFoundException;
import android.content.Context;
import android.content.IIntentReceiver;
import android.content.IIntentSender;
import android.content.Intent;
import android.os.Bundle;
import android.os.FileUriExposedException;
import android.os.IBinder;
import android.os.Process;
import android.os.SystemClock;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Caller;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.TargetSdk;

/** Keeps the app's PendingIntents, and carries one out when it is sent. */
public final class PendingIntents {
  private static final int HOW_TO_GET =
      PendingIntent.FLAG_NO_CREATE
          | PendingIntent.FLAG_CANCEL_CURRENT
          | PendingIntent.FLAG_UPDATE_CURRENT;

  private record Key(int type, int requestCode, int flags, Intent.FilterComparison intent) {}

  private final Map<Key, Sender> senders = new ConcurrentHashMap<>();
  private final Broadcasts broadcasts;
  private volatile long lastSentMs;

  public PendingIntents(Broadcasts broadcasts) {
    this.broadcasts = broadcasts;
  }

  public Calls calls() {
    return new Calls()
        .answer("getIntentSender", this::get)
        .answer("getIntentSenderWithFeature", this::get)
        .accept("cancelIntentSender", call -> senders.values().remove(senderOf(call)))
        .answer(
            "sendIntentSender",
            call ->
                senderOf(call)
                    .fire(
                        call.firstInt(),
                        call.first(Intent.class),
                        call.first(IIntentReceiver.class)))
        .answer("getIntentForIntentSender", call -> new Intent(senderOf(call).last()))
        .answer(
            "getPackageForIntentSender",
            call -> RuntimeEnvironment.getApplication().getPackageName())
        .answer("getUidForIntentSender", call -> Process.myUid())
        .answer(
            "getInfoForIntentSender",
            call ->
                new ActivityManager.PendingIntentInfo(
                    RuntimeEnvironment.getApplication().getPackageName(),
                    Process.myUid(),
                    senderOf(call).has(PendingIntent.FLAG_IMMUTABLE),
                    senderOf(call).key.type))
        .parcelled();
  }

  public long msSinceLastSent() {
    return SystemClock.uptimeMillis() - lastSentMs;
  }

  static boolean isCancelled(Object target) {
    return target instanceof Sender sender && sender.isCancelled();
  }

  /** The intent that this call's sender would start as an activity. Null for another kind. */
  public static Intent activityOf(BinderCall call) {
    Sender sender = senderOf(call);
    return sender.key.type == ActivityManager.INTENT_SENDER_ACTIVITY
        ? sender.filledIn(call.first(Intent.class))
        : null;
  }

  /** Sends this call's sender, with no result code and nobody to tell. */
  public static int send(BinderCall call) {
    return senderOf(call).fire(0, call.first(Intent.class), null);
  }

  private static Sender senderOf(BinderCall call) {
    return (Sender) call.first(IIntentSender.class);
  }

  private Sender get(BinderCall call) {
    Intent[] intents =
        Arrays.stream(call.first(Intent[].class)).map(Intent::new).toArray(Intent[]::new);
    int flags = (Integer) call.after(String[].class);
    if (call.firstInt() != ActivityManager.INTENT_SENDER_ACTIVITY_RESULT) {
      Stream.of(intents).forEach(intent -> checkMutability(intent, flags));
    }
    if (call.firstInt() == ActivityManager.INTENT_SENDER_ACTIVITY && !Caller.isApp()) {
      // One that a provider or a service of ours hands out leads to a screen of the system's.
      Stream.of(intents)
          .filter(each -> each.getPackage() == null)
          .forEach(each -> each.setPackage("android"));
    }
    Key key =
        new Key(
            call.firstInt(),
            (Integer) call.before(Intent[].class),
            flags & ~HOW_TO_GET,
            new Intent.FilterComparison(intents[intents.length - 1]));
    if ((flags & PendingIntent.FLAG_CANCEL_CURRENT) != 0) {
      senders.remove(key);
    }
    if ((flags & PendingIntent.FLAG_NO_CREATE) == 0) {
      senders.putIfAbsent(key, new Sender(key, intents));
    }
    Sender sender = senders.get(key);
    if (sender != null && (flags & PendingIntent.FLAG_UPDATE_CURRENT) != 0) {
      sender.intents = intents;
    }
    return sender;
  }

  private static void checkMutability(Intent intent, int flags) {
    int excuses = PendingIntent.FLAG_NO_CREATE | PendingIntent.FLAG_ALLOW_UNSAFE_IMPLICIT_INTENT;
    boolean isImplicit = intent.getComponent() == null && intent.getPackage() == null;
    if ((flags & (PendingIntent.FLAG_MUTABLE | excuses)) == PendingIntent.FLAG_MUTABLE
        && isImplicit
        && TargetSdk.hasRulesOf(34)) {
      throw new IllegalArgumentException(
          "Targeting U+ (version 34 and above) disallows creating or retrieving a PendingIntent"
              + " with FLAG_MUTABLE and an implicit Intent");
    }
  }

  private final class Sender extends IIntentSender.Stub {
    final Key key;
    volatile Intent[] intents;

    Sender(Key key, Intent[] intents) {
      this.key = key;
      this.intents = intents;
    }

    @Override
    public void send(
        int code,
        Intent fillIn,
        String type,
        IBinder allowlist,
        IIntentReceiver whenDone,
        String permission,
        Bundle options) {
      fire(code, fillIn, whenDone);
    }

    int fire(int code, Intent fillIn, IIntentReceiver whenDone) {
      if (isCancelled()) {
        return ActivityManager.START_CANCELED;
      }
      lastSentMs = SystemClock.uptimeMillis();
      if (has(PendingIntent.FLAG_ONE_SHOT)) {
        senders.remove(key);
      }
      Context app = RuntimeEnvironment.getApplication();
      Intent intent = filledIn(fillIn);
      switch (key.type) {
        case ActivityManager.INTENT_SENDER_BROADCAST ->
            broadcasts.sendInOrder(
                intent, new Broadcasts.Result(code, null, null), whenDone, /* fromApp= */ true);
        case ActivityManager.INTENT_SENDER_ACTIVITY -> {
          Intent[] all = Arrays.stream(intents).map(Intent::new).toArray(Intent[]::new);
          all[all.length - 1] = intent;
          all[0].addFlags(Intent.FLAG_ACTIVITY_NEW_TASK);
          try {
            app.startActivities(all);
          } catch (ActivityNotFoundException | FileUriExposedException ignoredOnAPhone) {
            // There the system starts it, and tells the sender nothing.
          }
        }
        case ActivityManager.INTENT_SENDER_SERVICE -> app.startService(intent);
        case ActivityManager.INTENT_SENDER_FOREGROUND_SERVICE -> app.startForegroundService(intent);
        default -> {
          return ActivityManager.START_CANCELED;
        }
      }
      return ActivityManager.START_SUCCESS;
    }

    boolean isCancelled() {
      return senders.get(key) != this;
    }

    Intent filledIn(Intent fillIn) {
      Intent intent = new Intent(last());
      if (fillIn != null && !has(PendingIntent.FLAG_IMMUTABLE)) {
        intent.fillIn(fillIn, key.flags);
      }
      return intent;
    }

    Intent last() {
      return intents[intents.length - 1];
    }

    boolean has(int flag) {
      return (key.flags & flag) != 0;
    }
  }
}
