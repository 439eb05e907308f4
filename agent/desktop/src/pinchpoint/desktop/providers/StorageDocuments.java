package pinchpoint.desktop.providers;

import android.content.res.AssetFileDescriptor;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.graphics.Point;
import android.os.CancellationSignal;
import android.os.FileUtils;
import android.os.ParcelFileDescriptor;
import android.provider.DocumentsContract.Document;
import android.provider.DocumentsProvider;
import java.io.File;
import java.io.FileNotFoundException;
import java.util.List;
import pinchpoint.desktop.phone.Picker;
import pinchpoint.desktop.phone.Storage;
import pinchpoint.desktop.process.AppClock;

/** Shared storage as the document picker shows it. An id is "primary:" and a path. */
final class StorageDocuments extends DocumentsProvider {
  private static final String[] COLUMNS = {
    "document_id", "mime_type", "_display_name", "last_modified", "flags", "_size"
  };
  private static final int EDITABLE =
      Document.FLAG_SUPPORTS_WRITE | Document.FLAG_SUPPORTS_DELETE | Document.FLAG_SUPPORTS_RENAME;

  @Override
  public boolean onCreate() {
    return true;
  }

  /** Only the picker may list the roots. */
  @Override
  public Cursor queryRoots(String[] columns) {
    throw new SecurityException("Permission Denial: requires android.permission.MANAGE_DOCUMENTS");
  }

  @Override
  public Cursor queryDocument(String id, String[] columns) throws FileNotFoundException {
    return describe(List.of(fileOf(id)), columns);
  }

  @Override
  public Cursor queryChildDocuments(String id, String[] columns, String order)
      throws FileNotFoundException {
    return describe(Storage.childrenOf(fileOf(id)), columns);
  }

  @Override
  public boolean isChildDocument(String parent, String id) {
    return id.startsWith(parent);
  }

  @Override
  public ParcelFileDescriptor openDocument(String id, String mode, CancellationSignal signal)
      throws FileNotFoundException {
    return ParcelFileDescriptor.open(fileOf(id), ParcelFileDescriptor.parseMode(mode));
  }

  @Override
  public AssetFileDescriptor openDocumentThumbnail(String id, Point size, CancellationSignal signal)
      throws FileNotFoundException {
    return new AssetFileDescriptor(
        openDocument(id, "r", signal), 0, AssetFileDescriptor.UNKNOWN_LENGTH);
  }

  @Override
  public String createDocument(String parent, String type, String name)
      throws FileNotFoundException {
    return Picker.documentId(Storage.create(fileOf(parent), type, name));
  }

  @Override
  public String renameDocument(String id, String name) throws FileNotFoundException {
    File file = fileOf(id);
    File renamed = Storage.unusedName(file.getParentFile(), null, name);
    if (!file.renameTo(renamed)) {
      throw new IllegalStateException("Failed to rename to " + renamed);
    }
    return Picker.documentId(renamed);
  }

  @Override
  public void deleteDocument(String id) throws FileNotFoundException {
    File file = fileOf(id);
    FileUtils.deleteContents(file);
    if (!file.delete()) {
      throw new IllegalStateException("Failed to delete " + file);
    }
  }

  private static File fileOf(String id) throws FileNotFoundException {
    File file = new File(Storage.shared(), id.substring(id.indexOf(':') + 1));
    if (!file.exists()) {
      throw new FileNotFoundException("Missing file for " + id + " at " + file);
    }
    return file;
  }

  private static Cursor describe(List<File> files, String[] columns) {
    MatrixCursor rows = new MatrixCursor(columns != null ? columns : COLUMNS);
    for (File file : files) {
      String type = file.isDirectory() ? Document.MIME_TYPE_DIR : Storage.typeOf(file.getName());
      int more =
          file.isDirectory()
              ? Document.FLAG_DIR_SUPPORTS_CREATE
              : type.startsWith("image/") ? Document.FLAG_SUPPORTS_THUMBNAIL : 0;
      rows.newRow()
          .add(Document.COLUMN_DOCUMENT_ID, Picker.documentId(file))
          .add(Document.COLUMN_MIME_TYPE, type)
          .add(Document.COLUMN_DISPLAY_NAME, file.getName())
          .add(Document.COLUMN_LAST_MODIFIED, AppClock.ofFile(file.lastModified()))
          .add(Document.COLUMN_FLAGS, EDITABLE | more)
          .add(Document.COLUMN_SIZE, file.length());
    }
    return rows;
  }
}
