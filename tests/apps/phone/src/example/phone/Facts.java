package example.phone;

import static android.os.BatteryManager.BATTERY_PROPERTY_CAPACITY;

import android.animation.ValueAnimator;
import android.app.ActivityManager;
import android.app.PendingIntent;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.Signature;
import android.content.pm.SigningInfo;
import android.net.ConnectivityManager;
import android.net.Network;
import android.net.NetworkCapabilities;
import android.net.Uri;
import android.os.BatteryManager;
import android.os.Build;
import android.os.Bundle;
import android.os.Environment;
import android.os.Process;
import android.os.storage.StorageManager;
import android.provider.MediaStore;
import android.provider.Settings;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.security.cert.CertificateFactory;
import java.util.Collections;

/** Reads what every phone has, and so what apps use without a check. */
@SuppressWarnings("deprecation")
public class Facts extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Runtime", this::runtime);
    button("Volume", this::volume);
    button("Folders", this::folders);
    button("Signer", this::signer);
    button("Task", this::task);
    button("Memory", this::memory);
    button("Home", this::home);
    button("Process", this::process);
    button("Display", this::display);
    button("Package", this::installed);
    button("Media", this::media);
    button("Consent", this::askToDelete);
    button("Online", this::online);
    button("Link", this::link);
    button("Paths", this::spelledOutPaths);
    button("Outside", this::writeOutside);
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    note(result == RESULT_CANCELED ? "refused" : "allowed");
  }

  private void runtime() {
    note(System.getProperty("java.vm.version"));
    note(System.getProperty("http.agent").split(" ")[0]);
    note(System.getProperty("example.absent", "unset"));
  }

  private void volume() {
    StorageManager storage = getSystemService(StorageManager.class);
    note(storage.getStorageVolumes().size());
    note(Environment.getExternalStorageState(getExternalCacheDir()));
    note(storage.getPrimaryStorageVolume().isPrimary());
    note(Environment.isExternalStorageManager());
  }

  private void folders() {
    String root = Environment.getExternalStorageDirectory().getPath();
    File data = getExternalFilesDir(null).getParentFile();
    for (File folder : new File[] {getObbDir(), getExternalMediaDirs()[0], data}) {
      note(folder.isDirectory() ? folder.getPath().replace(root, "") : "missing");
    }
  }

  private void signer() throws Exception {
    PackageManager packages = getPackageManager();
    Signature first =
        packages.getPackageInfo(getPackageName(), PackageManager.GET_SIGNATURES).signatures[0];
    note(
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(first.toByteArray()))
            .getType());
    PackageManager.PackageInfoFlags flags =
        PackageManager.PackageInfoFlags.of(PackageManager.GET_SIGNING_CERTIFICATES);
    SigningInfo signing = packages.getPackageInfo(getPackageName(), flags).signingInfo;
    note(signing.getSigningCertificateHistory()[0].equals(first));
  }

  private void task() {
    ActivityManager manager = getSystemService(ActivityManager.class);
    note(manager.getRunningTasks(1).get(0).topActivity.getShortClassName());
    note(manager.getAppTasks().get(0).getTaskInfo().baseIntent.getComponent().getShortClassName());
  }

  private void memory() {
    ActivityManager manager = getSystemService(ActivityManager.class);
    ActivityManager.MemoryInfo memory = new ActivityManager.MemoryInfo();
    manager.getMemoryInfo(memory);
    note(manager.getMemoryClass());
    note(memory.totalMem / memory.availMem > 1);
    note(manager.getLargeMemoryClass());
    note(manager.getProcessMemoryInfo(new int[] {Process.myPid()}).length);
  }

  private void home() {
    Intent home = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_HOME);
    note(getPackageManager().resolveActivity(home, 0).activityInfo.packageName);
  }

  private void process() {
    int listed = getSystemService(ActivityManager.class).getRunningAppProcesses().get(0).pid;
    note(listed > 0 && listed == Process.myPid());
    note(Process.myProcessName());
    note(Build.DEVICE);
    note(getSystemService(BatteryManager.class).getIntProperty(BATTERY_PROPERTY_CAPACITY));
  }

  private void display() throws Exception {
    note(getWindowManager().getDefaultDisplay().getSupportedModes()[0].getRefreshRate());
    note(Settings.System.getInt(getContentResolver(), Settings.System.SCREEN_BRIGHTNESS));
    note(ValueAnimator.getFrameDelay());
  }

  private void installed() throws Exception {
    PackageManager packages = getPackageManager();
    note(packages.getInstallSourceInfo(getPackageName()).getInitiatingPackageName());
    note(packages.getApplicationIcon(getPackageName()).getIntrinsicWidth() > 0);
    note(packages.hasSystemFeature(packages.getSystemAvailableFeatures()[0].name));
  }

  private void media() {
    note(MediaStore.getVersion(this));
    long before = MediaStore.getGeneration(this, MediaStore.VOLUME_EXTERNAL);
    addImage();
    note(MediaStore.getGeneration(this, MediaStore.VOLUME_EXTERNAL) > before);
  }

  private void askToDelete() throws Exception {
    PendingIntent request =
        MediaStore.createDeleteRequest(getContentResolver(), Collections.singleton(addImage()));
    startIntentSenderForResult(request.getIntentSender(), 1, null, 0, 0, 0);
  }

  private Uri addImage() {
    return getContentResolver().insert(MediaStore.Images.Media.EXTERNAL_CONTENT_URI, null);
  }

  private void spelledOutPaths() throws Exception {
    note(new File("/data/data/example.phone/mark").createNewFile());
    note(new File(getDataDir(), "mark").exists());
    note(new File("/data/user/0/example.phone/mark").exists());
    note(new File("/sdcard/Download/mark").createNewFile());
    note(new File(Environment.getExternalStorageDirectory(), "Download/mark").exists());
    note(new File("/storage/emulated/0/Download/mark").exists());
  }

  private void writeOutside() {
    for (String folder : new String[] {"/", "/pinchpoint", "/dev/shm"}) {
      note(new File(folder, "mark").mkdir());
    }
  }

  private void link() {
    note(getSystemService(ConnectivityManager.class).getActiveNetworkInfo().getTypeName());
  }

  private void online() {
    ConnectivityManager networks = getSystemService(ConnectivityManager.class);
    NetworkCapabilities active = networks.getNetworkCapabilities(networks.getActiveNetwork());
    note(active.hasCapability(NetworkCapabilities.NET_CAPABILITY_VALIDATED));
    networks.registerDefaultNetworkCallback(
        new ConnectivityManager.NetworkCallback() {
          @Override
          public void onAvailable(Network network) {
            note("available");
          }
        });
  }
}
