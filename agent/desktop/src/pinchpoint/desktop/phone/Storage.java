package pinchpoint.desktop.phone;

import android.app.Application;
import android.app.LoadedApk;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.os.Environment;
import android.os.FileUtils;
import android.os.Process;
import android.os.storage.StorageManager;
import android.os.storage.StorageVolume;
import android.provider.DocumentsContract;
import android.webkit.MimeTypeMap;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowEnvironment;
import org.robolectric.shadows.ShadowPackageManager;
import org.robolectric.shadows.ShadowStatFs;
import org.robolectric.shadows.ShadowStorageManager;
import org.robolectric.shadows.StorageVolumeBuilder;
import org.robolectric.util.ReflectionHelpers;
import pinchpoint.desktop.platform.Lasting;

/** The app's data folder and the shared storage. */
public final class Storage {
  static final String SHARED = "sdcard";
  private static final int BLOCKS = (1 << 30) / ShadowStatFs.BLOCK_SIZE;

  private static final Set<String> NOT_COPIED = Set.of("contacts.vcf", "events.ics");
  private static final String UNKNOWN_TYPE = "application/octet-stream";

  private static volatile Set<File> atStart = Set.of();

  private Storage() {}

  public static File shared() {
    return sharedFolder().toFile();
  }

  /** The files that a media scan finds, in a fixed order. */
  public static List<File> sharedFiles() {
    return filesUnder(shared()).toList();
  }

  /** Any other file in shared storage is the app's. */
  public static boolean wasThereAtStart(File file) {
    return atStart.contains(file) || file.toPath().startsWith(Samples.tonesFolder());
  }

  public static List<File> childrenOf(File folder) {
    return Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0])).sorted().toList();
  }

  /** Follows the links by which an app may have spelled out a phone's path. */
  public static File canonical(String path) {
    try {
      return new File(path).getCanonicalFile();
    } catch (IOException invalid) {
      throw new IllegalArgumentException("Invalid file path: " + path, invalid);
    }
  }

  public static String typeOf(String name) {
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String type = MimeTypeMap.getSingleton().getMimeTypeFromExtension(extension);
    return type != null
        ? type
        : Objects.toString(URLConnection.guessContentTypeFromName(name), UNKNOWN_TYPE);
  }

  /** With the extension of its type, unless that is null, and a number if the name is taken. */
  public static File unusedName(File folder, String type, String wanted) {
    String name = FileUtils.buildValidFatFilename(wanted);
    boolean fits = type == null || type.equals(UNKNOWN_TYPE) || type.equals(typeOf(name));
    String extension = fits ? null : MimeTypeMap.getSingleton().getExtensionFromMimeType(type);
    name += extension == null || name.endsWith("." + extension) ? "" : "." + extension;
    File file = new File(folder, name);
    for (int copy = 1; file.exists(); copy++) {
      file = new File(folder, name.replaceFirst("(\\.[^.]*)?$", " (" + copy + ")$1"));
    }
    return file;
  }

  /** Makes an empty file, or a folder, under an {@link #unusedName}. */
  public static File create(File folder, String type, String name) {
    File file = unusedName(folder, type, name);
    try {
      Files.createDirectories(folder.toPath());
      return (DocumentsContract.Document.MIME_TYPE_DIR.equals(type)
              ? Files.createDirectory(file.toPath())
              : Files.createFile(file.toPath()))
          .toFile();
    } catch (IOException refused) {
      throw new IllegalStateException("Failed to create " + file, refused);
    }
  }

  private static Stream<File> filesUnder(File folder) {
    boolean isHidden =
        new File(folder, ".nomedia").exists() || folder.getPath().matches(".*/Android/(data|obb)");
    return isHidden
        ? Stream.empty()
        : childrenOf(folder).stream()
            .filter(each -> !each.getName().startsWith("."))
            .flatMap(
                each ->
                    Files.isDirectory(each.toPath(), LinkOption.NOFOLLOW_LINKS)
                        ? filesUnder(each)
                        : Stream.of(each));
  }

  public static StorageVolume sharedVolume() {
    return new StorageVolumeBuilder(
            "emulated",
            sharedFolder().toFile(),
            "Internal shared storage",
            Process.myUserHandle(),
            Environment.MEDIA_MOUNTED)
        .setIsPrimary(true)
        .setIsRemovable(false)
        .setIsEmulated(true)
        .build();
  }

  /**
   * Holds all of the phone's files. Its path is the same in every process, since apps store, show
   * and sort by paths. The sandbox leads a phone's usual paths here, for apps that spell them out.
   */
  static Path root() {
    return Path.of(System.getProperty("java.io.tmpdir"), "phone");
  }

  private static Path sharedFolder() {
    return root().resolve(SHARED);
  }

  /** Leaves the files to be deleted with the rest of the process's. */
  public static void unmount() {
    try {
      Files.move(
          root(),
          RuntimeEnvironment.getTempDirectory().createIfNotExists("ended").resolve("phone"));
    } catch (IOException stuck) {
      throw new UncheckedIOException(stuck);
    }
  }

  public static void save(Path copy) throws IOException {
    copyTree(root(), copy);
  }

  /**
   * The seed's "sdcard" goes to shared storage and the rest to the data folder, unless there are
   * {@code saved} files to go on from. Either may be null.
   */
  public static void mount(Context app, Path seed, Path saved) throws IOException {
    if (saved != null) {
      copyTree(saved, root());
    }
    Path shared = Files.createDirectories(sharedFolder());
    ShadowEnvironment.setExternalStorageDirectory(shared);
    ShadowEnvironment.setExternalStorageState(Environment.MEDIA_MOUNTED);
    ShadowEnvironment.setExternalStorageState(shared.toFile(), Environment.MEDIA_MOUNTED);
    Shadow.<ShadowStorageManager>extract(app.getSystemService(StorageManager.class))
        .addStorageVolume(sharedVolume());
    ShadowStatFs.registerStats("/", BLOCKS, BLOCKS, BLOCKS);
    placeData((Application) app);
    Samples.begin(seed);
    if (saved == null) {
      for (String folder : Environment.STANDARD_DIRECTORIES) {
        Files.createDirectories(shared.resolve(folder));
      }
      if (seed != null) {
        copy(seed, app, shared);
      }
      Samples.install(shared);
    }
    atStart = Lasting.keep("stock files", () -> atStart).orElseGet(() -> Set.copyOf(sharedFiles()));
    Picker.reset();
  }

  /**
   * Robolectric gives each process a folder with a random name. The credential-protected one, which
   * no app can ask for, stays apart, or Android would wait for the user to unlock it.
   */
  private static void placeData(Application app) throws IOException {
    String name = app.getPackageName();
    File data = Files.createDirectories(root().resolve("data").resolve(name)).toFile();
    File beforeUnlock = Files.createDirectories(root().resolve("user_de").resolve(name)).toFile();
    ShadowPackageManager packages = Shadow.extract(app.getPackageManager());
    for (ApplicationInfo each :
        List.of(
            app.getApplicationInfo(),
            packages.getInternalMutablePackageInfo(name).applicationInfo)) {
      each.dataDir = data.getPath();
      each.deviceProtectedDataDir = beforeUnlock.getPath();
    }
    LoadedApk apk = ReflectionHelpers.getField(app.getBaseContext(), "mPackageInfo");
    ReflectionHelpers.setField(apk, "mDataDir", data.getPath());
    ReflectionHelpers.setField(apk, "mDataDirFile", data);
    ReflectionHelpers.setField(apk, "mDeviceProtectedDataDirFile", beforeUnlock);
  }

  /** Each file keeps the time that the app saw on it. */
  private static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Path copy = to.resolve(from.relativize(file));
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
          Files.createDirectories(copy);
        } else if (Files.isSymbolicLink(file)) {
          Files.createSymbolicLink(copy, Files.readSymbolicLink(file));
        } else if (Files.isRegularFile(file)) {
          Files.copy(file, copy).toFile().setLastModified(file.toFile().lastModified());
        }
      }
    }
  }

  private static void copy(Path seed, Context app, Path shared) throws IOException {
    try (Stream<Path> files = Files.walk(seed)) {
      for (Path file :
          files
              .skip(1)
              .filter(each -> !NOT_COPIED.contains(seed.relativize(each).toString()))
              .toList()) {
        Path name = seed.relativize(file);
        Path root = name.startsWith(SHARED) ? shared.getParent() : app.getDataDir().toPath();
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
          Files.createDirectories(root.resolve(name));
        } else if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          // Unlike Files.copy, this leaves the copy of a read-only file writable.
          try (var copy = Files.newOutputStream(root.resolve(name))) {
            Files.copy(file, copy);
          }
        }
      }
    }
  }
}
