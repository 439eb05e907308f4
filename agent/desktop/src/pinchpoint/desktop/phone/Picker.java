package pinchpoint.desktop.phone;

import android.content.ClipData;
import android.content.ClipDescription;
import android.content.ContentResolver;
import android.content.Intent;
import android.media.RingtoneManager;
import android.net.Uri;
import android.os.Environment;
import android.provider.ContactsContract;
import android.provider.DocumentsContract;
import android.provider.MediaStore;
import java.io.File;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.Lasting;

/**
 * What the user picks when the app asks for a file, a folder, a contact or a ringtone, or for leave
 * to change one of the files.
 */
public final class Picker {
  public static final String DOCUMENTS = "com.android.externalstorage.documents";

  /** The action of the MediaStore's dialog, and the call with which the user's yes is passed on. */
  public static final String CONSENT = "com.android.providers.media.CONSENT";

  private static final Uri MEDIA = Uri.parse("content://media");
  private static final int MANY = 3;
  private static final Set<Uri> GRANTED = ConcurrentHashMap.newKeySet();

  private Picker() {}

  static void reset() {
    GRANTED.clear();
    Lasting.keep("picked", () -> GRANTED.stream().map(Uri::toString).toList())
        .ifPresent(uris -> uris.stream().map(Uri::parse).forEach(GRANTED::add));
  }

  /** Whether the app may read it, having had it picked, whatever its permissions. */
  public static boolean isGranted(Uri uri) {
    return GRANTED.stream().anyMatch(each -> (uri + "/").startsWith(each + "/"));
  }

  public static String documentId(File file) {
    return "primary:" + Storage.shared().toPath().relativize(file.toPath());
  }

  /** The files that the user shares with the app from another. Empty if none is of this type. */
  public static List<Uri> share(String type, boolean many) {
    List<Uri> shared =
        files(Arrays.asList(type)).limit(many ? MANY : 1).map(Picker::mediaOrDocument).toList();
    GRANTED.addAll(shared);
    return shared;
  }

  /** The result's data, or null if this is no request to pick or there is nothing of its type. */
  static Intent answer(Intent request) {
    boolean many =
        request.getBooleanExtra(Intent.EXTRA_ALLOW_MULTIPLE, false)
            || request.hasExtra(MediaStore.EXTRA_PICK_IMAGES_MAX);
    int most =
        many ? Math.min(MANY, request.getIntExtra(MediaStore.EXTRA_PICK_IMAGES_MAX, MANY)) : 1;
    if (RingtoneManager.ACTION_RINGTONE_PICKER.equals(request.getAction())) {
      return new Intent()
          .putExtra(
              RingtoneManager.EXTRA_RINGTONE_PICKED_URI,
              Uri.parse("content://media/internal/audio/media/1"));
    } else if (CONSENT.equals(request.getAction())) {
      resolver()
          .call(MEDIA, CONSENT, request.getStringExtra(Intent.EXTRA_SUBJECT), request.getExtras());
      return new Intent();
    }
    List<Uri> picked = choices(request).limit(most).toList();
    if (picked.isEmpty()) {
      return null;
    }
    GRANTED.addAll(picked);
    int write =
        DOCUMENTS.equals(picked.get(0).getAuthority()) ? Intent.FLAG_GRANT_WRITE_URI_PERMISSION : 0;
    Intent result =
        new Intent()
            .setData(picked.get(0))
            .addFlags(
                Intent.FLAG_GRANT_READ_URI_PERMISSION
                    | Intent.FLAG_GRANT_PERSISTABLE_URI_PERMISSION
                    | write);
    if (many) {
      ClipData all = ClipData.newRawUri(null, picked.get(0));
      picked.stream().skip(1).map(ClipData.Item::new).forEach(all::addItem);
      result.setClipData(all);
    }
    return result;
  }

  private static Stream<Uri> choices(Intent request) {
    File documents = new File(Storage.shared(), Environment.DIRECTORY_DOCUMENTS);
    String action = String.valueOf(request.getAction());
    String type =
        Objects.toString(
            request.resolveType(resolver()),
            action.equals(MediaStore.ACTION_PICK_IMAGES) ? "image/*" : "");
    String[] listed = request.getStringArrayExtra(Intent.EXTRA_MIME_TYPES);
    List<String> types =
        listed != null
            ? Arrays.asList(listed)
            : List.of(type.replaceFirst("vnd.android.cursor.dir/(image|audio|video)", "$1/*"));
    return switch (action) {
      case Intent.ACTION_OPEN_DOCUMENT_TREE ->
          Stream.of(DocumentsContract.buildTreeDocumentUri(DOCUMENTS, documentId(documents)));
      case Intent.ACTION_CREATE_DOCUMENT ->
          Stream.of(
              document(
                  Storage.create(
                      documents,
                      type,
                      Objects.toString(request.getStringExtra(Intent.EXTRA_TITLE), "Untitled"))));
      case Intent.ACTION_OPEN_DOCUMENT -> files(types).map(Picker::document);
      case Intent.ACTION_GET_CONTENT, Intent.ACTION_PICK, MediaStore.ACTION_PICK_IMAGES ->
          types.toString().contains("vnd.android.cursor.")
              ? Stream.ofNullable(ask(ContactsContract.AUTHORITY_URI, "pick", type))
              : files(types).map(Picker::mediaOrDocument);
      default -> Stream.empty();
    };
  }

  /** Newest first, as pickers list them. Of any type at all, a document comes before media. */
  private static Stream<File> files(List<String> types) {
    return Storage.sharedFiles().stream()
        .filter(Storage::wasThereAtStart)
        .filter(
            file ->
                types.stream()
                    .anyMatch(
                        each ->
                            each != null
                                && ClipDescription.compareMimeTypes(
                                    Storage.typeOf(file.getName()), each)))
        .sorted(Comparator.comparing(Picker::isMedia).thenComparing(file -> -file.lastModified()));
  }

  private static boolean isMedia(File file) {
    return Storage.typeOf(file.getName()).matches("(image|audio|video)/.*");
  }

  private static Uri mediaOrDocument(File file) {
    return isMedia(file) ? ask(MEDIA, "scan_file", file.getPath()) : document(file);
  }

  private static Uri document(File file) {
    return DocumentsContract.buildDocumentUri(DOCUMENTS, documentId(file));
  }

  @SuppressWarnings("deprecation") // The typed getParcelable needs API level 33.
  private static Uri ask(Uri provider, String method, String argument) {
    return resolver().call(provider, method, argument, null).getParcelable(Intent.EXTRA_STREAM);
  }

  private static ContentResolver resolver() {
    return RuntimeEnvironment.getApplication().getContentResolver();
  }
}
