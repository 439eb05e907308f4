package example.veteran;

import android.app.Activity;
import android.app.AlarmManager;
import android.app.Notification;
import android.app.PendingIntent;
import android.app.Service;
import android.bluetooth.BluetoothAdapter;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.media.AudioManager;
import android.net.Uri;
import android.os.Bundle;
import android.os.Environment;
import android.os.IBinder;
import android.telephony.TelephonyManager;
import android.widget.TextView;
import java.io.File;

/** Breaks the rules that came after the level that it targets, and is let off. */
@SuppressWarnings("deprecation")
public class Main extends Activity {
  public static class Worker extends Service {
    @Override
    public void onCreate() {
      startForeground(1, new Notification.Builder(this, "absent").build());
    }

    @Override
    public IBinder onBind(Intent intent) {
      return null;
    }
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    Intent ping = new Intent("example.veteran.PING");
    registerReceiver(
        new BroadcastReceiver() {
          @Override
          public void onReceive(Context context, Intent intent) {}
        },
        new IntentFilter(ping.getAction()));
    PendingIntent alarm = PendingIntent.getBroadcast(this, 0, ping, 0);
    getSystemService(AlarmManager.class).setExact(AlarmManager.ELAPSED_REALTIME, 1L << 40, alarm);
    sendBroadcast(new Intent(Intent.ACTION_CLOSE_SYSTEM_DIALOGS));
    startForegroundService(new Intent(this, Worker.class));
    getSystemService(TelephonyManager.class).getDeviceId();
    getSystemService(AudioManager.class).setRingerMode(AudioManager.RINGER_MODE_SILENT);
    BluetoothAdapter.getDefaultAdapter().getBondedDevices();
    Intent show =
        new Intent(Intent.ACTION_VIEW)
            .setDataAndType(Uri.parse("file:///sdcard/a.jpg"), "image/jpeg");
    startActivity(show);
    TextView summary = new TextView(this);
    summary.setId(android.R.id.summary);
    summary.setText("sees:" + (show.resolveActivity(getPackageManager()) != null));
    summary.append(" writes:" + new File(Environment.getExternalStorageDirectory(), "own").mkdir());
    setContentView(summary);
  }
}
