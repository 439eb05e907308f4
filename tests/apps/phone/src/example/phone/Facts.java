package example.phone;

import android.app.ActivityManager;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.Signature;
import android.content.pm.SigningInfo;
import android.os.Bundle;
import android.os.Environment;
import android.os.storage.StorageManager;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.security.cert.CertificateFactory;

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
  }

  private void home() {
    Intent home = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_HOME);
    note(getPackageManager().resolveActivity(home, 0).activityInfo.packageName);
  }
}
