package example.journal;

import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.content.ContentValues;
import android.database.Cursor;
import android.os.Bundle;
import android.provider.ContactsContract.RawContacts;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.UUID;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/** Leaves something in each place that outlasts a process, and says what it finds there. */
public final class Keeper extends Page {
  private static final String KEYS = "AndroidKeyStore";

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    clear();
    try {
      label(stored().contains("path") ? "found:" + found() : "found nothing");
    } catch (GeneralSecurityException | IOException failed) {
      throw new IllegalStateException(failed);
    }
    button(
        "Keep",
        () -> {
          try {
            keep();
          } catch (GeneralSecurityException | IOException failed) {
            throw new IllegalStateException(failed);
          }
        });
  }

  private void keep() throws GeneralSecurityException, IOException {
    File file = new File(getFilesDir(), "entry");
    file.createNewFile();
    new File(getExternalFilesDir(null), "entry").createNewFile();
    KeyGenerator secrets = KeyGenerator.getInstance("HmacSHA256", KEYS);
    secrets.init(new KeyGenParameterSpec.Builder("mac", KeyProperties.PURPOSE_SIGN).build());
    secrets.generateKey();
    KeyPairGenerator pairs = KeyPairGenerator.getInstance("EC", KEYS);
    pairs.initialize(new KeyGenParameterSpec.Builder("pair", KeyProperties.PURPOSE_SIGN).build());
    pairs.generateKeyPair();
    getSystemService(NotificationManager.class)
        .createNotificationChannel(
            new NotificationChannel("kept", "Kept", NotificationManager.IMPORTANCE_LOW));
    ContentValues person = new ContentValues();
    person.put(RawContacts.SOURCE_ID, "kept");
    getContentResolver().insert(RawContacts.CONTENT_URI, person);
    stored()
        .edit()
        .putString("path", file.getPath())
        .putString("mac", mac())
        .putString("id", UUID.randomUUID().toString())
        .putLong("time", System.currentTimeMillis())
        .apply();
  }

  private String found() throws GeneralSecurityException, IOException {
    boolean hasPerson;
    String where = RawContacts.SOURCE_ID + " = 'kept'";
    try (Cursor rows =
        getContentResolver().query(RawContacts.CONTENT_URI, null, where, null, null)) {
      hasPerson = rows.getCount() == 1;
    }
    File file = new File(stored().getString("path", ""));
    long now = System.currentTimeMillis();
    boolean isNewId = true;
    for (int i = 0; i < 50; i++) {
      isNewId &= !UUID.randomUUID().toString().equals(stored().getString("id", ""));
    }
    return word("file", file.exists() && file.lastModified() < now)
        + word("shared", new File(getExternalFilesDir(null), "entry").exists())
        + word("secret", mac().equals(stored().getString("mac", "")))
        + word("pair", keys().getCertificate("pair") != null && keys().isKeyEntry("pair"))
        + word(
            "channel",
            getSystemService(NotificationManager.class).getNotificationChannel("kept") != null)
        + word("contact", hasPerson)
        + word("later", now > stored().getLong("time", 0))
        + word("new-ids", isNewId);
  }

  private static String word(String word, boolean holds) {
    return holds ? " " + word : "";
  }

  private static String mac() throws GeneralSecurityException, IOException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(keys().getKey("mac", null));
    return Arrays.toString(mac.doFinal());
  }

  private static KeyStore keys() throws GeneralSecurityException, IOException {
    KeyStore keys = KeyStore.getInstance(KEYS);
    keys.load(null);
    return keys;
  }
}
