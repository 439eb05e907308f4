package example.lawful;

import android.Manifest;
import android.app.Activity;
import android.app.AlarmManager;
import android.app.Dialog;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.graphics.Bitmap;
import android.location.LocationManager;
import android.media.AudioFormat;
import android.media.AudioRecord;
import android.media.MediaPlayer;
import android.media.MediaRecorder;
import android.net.Uri;
import android.os.Bundle;
import android.os.Environment;
import android.os.Handler;
import android.os.Looper;
import android.os.Parcel;
import android.os.PowerManager;
import android.os.ResultReceiver;
import android.os.StrictMode;
import android.os.Vibrator;
import android.provider.CalendarContract;
import android.provider.ContactsContract;
import android.provider.Settings;
import android.view.View;
import android.widget.LinearLayout;
import android.widget.PopupWindow;
import android.widget.TextView;
import java.io.File;
import java.io.FileOutputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.util.Arrays;

/** Comes close to each of the system's rules, and notes what it sees. */
@SuppressWarnings("deprecation")
public class Main extends Activity {
  interface Action {
    void run() throws Exception;
  }

  private static final String PING = "example.lawful.PING";
  private static final StringBuffer NOTES = new StringBuffer();
  private static TextView summary;
  private static byte[] state;

  private final Handler handler = new Handler(Looper.getMainLooper());
  private LinearLayout column;

  static void note(Object word) {
    NOTES.append(word).append(' ');
    summary.post(() -> summary.setText(NOTES));
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.setFitsSystemWindows(true);
    summary = new TextView(this);
    summary.setId(android.R.id.summary);
    column.addView(summary, LinearLayout.LayoutParams.MATCH_PARENT, 160);
    setContentView(column);
    if (saved != null) {
      note("same:" + (saved.getByteArray("state") == state));
    }
    button("Parcel", this::parcel);
    button("Bytes", this::bytes);
    button("Hoard", () -> state = new byte[600_000]);
    button("Stock apps", this::startStockApps);
    button("Visible", this::lookForApps);
    button("Receivers", this::register);
    button("Foreground", () -> startForegroundService(new Intent(this, Worker.class)));
    button("Away", this::startFromBackground);
    button("Permitted", this::usePermissions);
    button("Camera", () -> attempt(() -> android.hardware.Camera.open().release()));
    button("Check", () -> note(checkSelfPermission(Manifest.permission.CAMERA)));
    button("Windows", this::showWindows);
    button("Sockets", this::useSockets);
    button("Storage", this::write);
    button("Player", this::play);
    button("Recorder", this::record);
  }

  @Override
  protected void onSaveInstanceState(Bundle saved) {
    super.onSaveInstanceState(saved);
    saved.putByteArray("state", state);
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    note(((Item) data.getParcelableExtra("item")).text);
    note(((Bitmap) data.getParcelableExtra("picture")).getWidth());
  }

  private void parcel() {
    ResultReceiver receiver =
        new ResultReceiver(handler) {
          @Override
          protected void onReceiveResult(int code, Bundle data) {
            note(code);
          }
        };
    // At two bytes a pixel, it fits.
    Bitmap picture = Bitmap.createBitmap(600, 600, Bitmap.Config.RGB_565);
    startActivityForResult(
        new Intent(this, Echo.class)
            .putExtra("item", new Item("\u00e9"))
            .putExtra("picture", picture)
            .putExtra("receiver", receiver),
        1);
  }

  private void bytes() {
    Parcel parcel = Parcel.obtain();
    parcel.writeString("ab");
    parcel.writeLong(3);
    note(Arrays.toString(parcel.marshall()).replace(" ", ""));
    parcel.setDataPosition(12);
    note(
        parcel.readInt()
            + ":"
            + parcel.readInt()
            + ":"
            + parcel.readInt()
            + ":"
            + parcel.readString());
  }

  private void startStockApps() {
    for (String link :
        "https://a.example mailto:a@a.example tel:1 sms:1 geo:0,0 market://details?id=a"
            .split(" ")) {
      startActivity(view(link));
    }
    Uri own = Uri.fromParts("package", getPackageName(), null);
    startActivity(new Intent(Settings.ACTION_APPLICATION_DETAILS_SETTINGS, own));
    startActivity(new Intent(Settings.ACTION_WIFI_SETTINGS));
    startActivity(new Intent(Intent.ACTION_SEND).setType("text/plain"));
    startActivity(new Intent(Intent.ACTION_SEND).setType("application/json"));
    startActivity(new Intent(Intent.ACTION_CREATE_DOCUMENT).setType("application/json"));
    startActivity(new Intent(Intent.ACTION_OPEN_DOCUMENT_TREE));
    startActivity(new Intent(Intent.ACTION_PICK, ContactsContract.Contacts.CONTENT_URI));
    startActivity(new Intent(Intent.ACTION_INSERT, CalendarContract.Events.CONTENT_URI));
    startActivity(new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_HOME));
    startActivity(Intent.makeMainSelectorActivity(Intent.ACTION_MAIN, Intent.CATEGORY_APP_EMAIL));
    startActivity(Intent.createChooser(view("absent://item"), null));
    note("started");
  }

  private void lookForApps() {
    for (String link : "https://a.example geo:0,0 tel:1 absent://item".split(" ")) {
      note(view(link).resolveActivity(getPackageManager()) != null);
    }
    PackageManager packages = getPackageManager();
    ResolveInfo browser = packages.queryIntentActivities(view("https://a.example"), 0).get(0);
    note(browser.loadLabel(packages) + ":" + (browser.loadIcon(packages) != null));
  }

  private static Intent view(String link) {
    return new Intent(Intent.ACTION_VIEW, Uri.parse(link));
  }

  private void register() {
    BroadcastReceiver receiver =
        new BroadcastReceiver() {
          @Override
          public void onReceive(Context context, Intent intent) {
            note(intent.getStringExtra("name"));
          }
        };
    registerReceiver(receiver, new IntentFilter(Intent.ACTION_SCREEN_OFF));
    registerReceiver(receiver, new IntentFilter("android.provider.Telephony.SMS_RECEIVED"));
    registerReceiver(receiver, new IntentFilter(PING), RECEIVER_NOT_EXPORTED);
    sendBroadcast(new Intent(PING).putExtra("name", "implicit"));
    sendBroadcast(new Intent(PING).putExtra("name", "addressed").setPackage(getPackageName()));
  }

  private void startFromBackground() {
    Intent work = new Intent(this, Worker.class);
    moveTaskToBack(true);
    handler.postDelayed(() -> attempt(() -> startForegroundService(work)), 3_000);
    handler.postDelayed(() -> attempt(() -> startForegroundService(work)), 20_000);
    handler.postDelayed(() -> attempt(() -> startService(work)), 65_000);
    handler.postDelayed(
        () -> startActivity(getIntent().addFlags(Intent.FLAG_ACTIVITY_SINGLE_TOP)), 66_000);
  }

  private void usePermissions() {
    getSystemService(LocationManager.class).getLastKnownLocation(LocationManager.NETWORK_PROVIDER);
    getSystemService(Vibrator.class).vibrate(9);
    getSystemService(PowerManager.class)
        .newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "a:b")
        .acquire();
    PendingIntent alarm =
        PendingIntent.getBroadcast(
            this, 0, new Intent(PING).setPackage(getPackageName()), PendingIntent.FLAG_MUTABLE);
    getSystemService(AlarmManager.class).setExact(AlarmManager.ELAPSED_REALTIME, 1L << 40, alarm);
    note(checkSelfPermission(Manifest.permission.ACCESS_COARSE_LOCATION));
    note(checkSelfPermission(Manifest.permission.WRITE_SECURE_SETTINGS));
  }

  private void showWindows() {
    Dialog dialog = new Dialog(this);
    View anchor = new TextView(this);
    dialog.setContentView(anchor);
    dialog.show();
    handler.postDelayed(
        () -> {
          PopupWindow popup = new PopupWindow(new View(this), 90, 90);
          popup.showAsDropDown(anchor);
          note(popup.isShowing());
          popup.dismiss();
          dialog.dismiss();
        },
        100);
  }

  private void useSockets() throws Exception {
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    new URL("http://localhost/").hashCode();
    try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
      Action connect = () -> new Socket(loopback, server.getLocalPort()).close();
      attempt(connect);
      StrictMode.setThreadPolicy(StrictMode.ThreadPolicy.LAX);
      attempt(connect);
    }
  }

  private void write() {
    File shared = Environment.getExternalStorageDirectory();
    for (File folder :
        Arrays.asList(getExternalFilesDir(null), new File(shared, "Documents"), shared)) {
      attempt(() -> new FileOutputStream(new File(folder, "note.txt")).close());
      note(new File(folder, "notes").mkdirs());
    }
    attempt(() -> new RandomAccessFile(new File(shared, "note.txt"), "rw").close());
  }

  private void play() throws Exception {
    MediaPlayer player = MediaPlayer.create(this, R.raw.beep);
    player.start();
    player.pause();
    player.stop();
    player.prepare();
    player.reset();
    player.setDataSource(getResources().openRawResourceFd(R.raw.beep));
    player.setOnErrorListener(
        (source, what, extra) -> {
          note(what);
          player.release();
          player.release();
          return true;
        });
    player.start();
  }

  private void record() throws Exception {
    MediaRecorder recorder = new MediaRecorder();
    for (int take = 0; take < 2; take++) {
      recorder.setAudioSource(MediaRecorder.AudioSource.MIC);
      recorder.setOutputFormat(MediaRecorder.OutputFormat.MPEG_4);
      recorder.setAudioEncoder(MediaRecorder.AudioEncoder.AAC);
      recorder.setOutputFile(getCacheDir() + "/take");
      recorder.prepare();
      recorder.start();
      recorder.stop();
    }
    recorder.release();
    note(new File(getCacheDir(), "take").exists());
    AudioRecord microphone =
        new AudioRecord(
            MediaRecorder.AudioSource.MIC,
            44100,
            AudioFormat.CHANNEL_IN_MONO,
            AudioFormat.ENCODING_PCM_16BIT,
            8192);
    microphone.startRecording();
    note(microphone.getRecordingState() == AudioRecord.RECORDSTATE_RECORDING);
  }

  private static void attempt(Action action) {
    try {
      action.run();
      note("done");
    } catch (Exception refused) {
      note(refused.getClass().getSimpleName());
    }
  }

  private void button(String label, Action action) {
    TextView button = new TextView(this);
    button.setText(label);
    button.setOnClickListener(
        view -> {
          try {
            action.run();
          } catch (Exception unexpected) {
            throw new IllegalStateException(unexpected);
          }
        });
    column.addView(button, LinearLayout.LayoutParams.MATCH_PARENT, 48);
  }
}
