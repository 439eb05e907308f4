package example.phone;

import android.app.AlarmManager;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.os.BatteryManager;
import android.os.Bundle;

/** Sends broadcasts and pending intents to itself. */
public class Messages extends Panel {
  private static final String PING = "example.phone.PING";
  private static final int ONCE = PendingIntent.FLAG_IMMUTABLE | PendingIntent.FLAG_ONE_SHOT;

  static class Noting extends BroadcastReceiver {
    private final String name;

    Noting(String name) {
      this.name = name;
    }

    @Override
    public void onReceive(Context context, Intent intent) {
      note(getResultData() == null ? name : name + ":" + getResultData());
      if (isOrderedBroadcast()) {
        setResultData(name);
        if (intent.hasExtra("abort")) {
          abortBroadcast();
        }
      }
    }
  }

  public static class Declared extends Noting {
    public Declared() {
      super("declared");
    }
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    registerReceiver(new Noting("registered"), new IntentFilter(PING), RECEIVER_EXPORTED);
    Intent explicit = new Intent(this, Declared.class);
    button("Implicit", () -> sendBroadcast(new Intent(PING)));
    button("Explicit", () -> sendBroadcast(explicit));
    button("Ordered", () -> sendInOrder(new Intent(PING)));
    button("Aborted", () -> sendInOrder(new Intent(PING).putExtra("abort", true)));
    button("Battery", this::noteBattery);
    button("Twice", () -> sendTwice(PendingIntent.getBroadcast(this, 0, explicit, ONCE)));
    button(
        "Open",
        () -> PendingIntent.getActivity(this, 0, new Intent(this, Timing.class), ONCE).send());
    button(
        "Alarm",
        () ->
            getSystemService(AlarmManager.class)
                .set(
                    AlarmManager.RTC,
                    System.currentTimeMillis() + 6000,
                    PendingIntent.getBroadcast(this, 0, explicit, ONCE)));
    button("Wait", () -> Thread.sleep(3000));
  }

  private void sendInOrder(Intent intent) {
    intent.setPackage(getPackageName());
    sendOrderedBroadcast(intent, null, new Noting("result"), null, 0, "start", null);
  }

  private void noteBattery() {
    Intent battery = registerReceiver(null, new IntentFilter(Intent.ACTION_BATTERY_CHANGED));
    note(battery.getIntExtra(BatteryManager.EXTRA_LEVEL, -1));
  }

  private static void sendTwice(PendingIntent pending) {
    try {
      pending.send();
      pending.send();
    } catch (PendingIntent.CanceledException spent) {
      note("spent");
    }
  }
}
