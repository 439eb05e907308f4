package example.everyday;

import android.app.Activity;
import android.database.DatabaseUtils;
import android.database.sqlite.SQLiteDatabase;
import android.os.ParcelFileDescriptor;
import android.os.SharedMemory;
import android.os.StatFs;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import android.system.Os;
import android.system.OsConstants;
import android.util.AtomicFile;
import android.util.Xml;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.security.KeyStore;
import java.text.BreakIterator;
import java.text.SimpleDateFormat;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.net.ssl.TrustManagerFactory;
import javax.xml.parsers.DocumentBuilderFactory;
import org.xmlpull.v1.XmlSerializer;

/** Files, databases, cryptography and the rest of the core library. */
@SuppressWarnings("deprecation")
final class Library extends Subject {
  Library(Activity activity) {
    super(activity);
  }

  @Override
  void declare() {
    files();
    cryptography();
    holds("java/util/regex/Pattern.java compile", () -> Pattern.matches("(?#one letter)a", "a"));
    gives(
        "java/text/SimpleDateFormat.java compile",
        "Sun",
        () ->
            new SimpleDateFormat("ccc", Locale.US)
                .format(new GregorianCalendar(2024, 8, 1).getTime()));
    gives(
        "java/nio/charset/Charset.java defaultCharset",
        "UTF-8",
        () -> Charset.defaultCharset().name());
    holds(
        "java/util/TimeZone.java getAvailableIDs",
        () -> Arrays.asList(TimeZone.getAvailableIDs(3_600_000)).contains("Europe/Berlin"));
    gives(
        "java/text/BreakIterator.java getWordInstance",
        3,
        () -> {
          BreakIterator words = BreakIterator.getWordInstance();
          words.setText("one two");
          return words.next();
        });
    gives(
        "javax/xml/parsers/DocumentBuilderFactory.java newInstance",
        "a",
        () ->
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream("<a/>".getBytes()))
                .getDocumentElement()
                .getTagName());
    gives(
        "android/util/Xml.java newSerializer",
        "<a />",
        () -> {
          StringWriter text = new StringWriter();
          XmlSerializer xml = Xml.newSerializer();
          xml.setOutput(text);
          xml.startTag(null, "a").endTag(null, "a").flush();
          return text.toString();
        });
  }

  private void files() {
    holds(
        "android/os/StatFs.java getAvailableBytes",
        () -> new StatFs(getFilesDir().getPath()).getAvailableBytes() > 0);
    gives(
        "android/os/ParcelFileDescriptor.java createPipe",
        7,
        () -> {
          ParcelFileDescriptor[] ends = ParcelFileDescriptor.createPipe();
          try (OutputStream in = new ParcelFileDescriptor.AutoCloseOutputStream(ends[1])) {
            in.write(7);
          }
          try (InputStream out = new ParcelFileDescriptor.AutoCloseInputStream(ends[0])) {
            return out.read();
          }
        });
    gives(
        "android/os/SharedMemory.java create",
        64,
        () -> {
          try (SharedMemory memory = SharedMemory.create("shared", 64)) {
            return memory.mapReadWrite().capacity();
          }
        });
    gives(
        "android/system/Os.java stat",
        3L,
        () -> Os.stat(write(new File(getCacheDir(), "three"), new byte[3]).getPath()).st_size);
    holds("android/system/Os.java sysconf", () -> Os.sysconf(OsConstants._SC_PAGESIZE) >= 4096);
    gives(
        "android/util/AtomicFile.java finishWrite",
        1,
        () -> {
          AtomicFile file = new AtomicFile(new File(getFilesDir(), "atomic"));
          FileOutputStream bytes = file.startWrite();
          bytes.write(1);
          file.finishWrite(bytes);
          return file.readFully().length;
        });
    gives(
        "android/database/sqlite/SQLiteDatabase.java enableWriteAheadLogging",
        "wal",
        () -> {
          try (SQLiteDatabase database = openOrCreateDatabase("notes", MODE_PRIVATE, null)) {
            database.enableWriteAheadLogging();
            database.execSQL("CREATE VIRTUAL TABLE notes USING fts4(text)");
            return DatabaseUtils.stringForQuery(database, "PRAGMA journal_mode", null);
          }
        });
  }

  private void cryptography() {
    gives(
        "android/security/keystore2/AndroidKeyStoreSpi.java engineLoad",
        false,
        () -> {
          KeyStore keys = KeyStore.getInstance("AndroidKeyStore");
          keys.load(null);
          return keys.containsAlias("none");
        });
    gives(
        "android/security/keystore2/AndroidKeyStoreKeyGeneratorSpi.java engineGenerateKey",
        17,
        () -> {
          KeyGenerator maker = KeyGenerator.getInstance("AES", "AndroidKeyStore");
          maker.init(
              new KeyGenParameterSpec.Builder("key", KeyProperties.PURPOSE_ENCRYPT)
                  .setBlockModes("GCM")
                  .setEncryptionPaddings("NoPadding")
                  .build());
          Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
          cipher.init(Cipher.ENCRYPT_MODE, maker.generateKey());
          return cipher.doFinal(new byte[1]).length;
        });
    gives(
        "javax/crypto/Cipher.java getInstance",
        16,
        () -> Cipher.getInstance("AES/CBC/PKCS7Padding").getBlockSize());
    gives(
        "javax/crypto/SecretKeyFactory.java getInstance",
        32,
        () ->
            SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec(new char[] {'a'}, new byte[8], 10, 256))
                .getEncoded()
                .length);
    gives(
        "javax/net/ssl/TrustManagerFactory.java getDefaultAlgorithm",
        "PKIX",
        TrustManagerFactory::getDefaultAlgorithm);
  }
}
