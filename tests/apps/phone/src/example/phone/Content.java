package example.phone;

import android.app.SearchManager;
import android.app.WallpaperManager;
import android.content.ContentValues;
import android.content.Intent;
import android.database.Cursor;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.media.MediaPlayer;
import android.net.Uri;
import android.os.Bundle;
import android.provider.CalendarContract;
import android.provider.ContactsContract;
import android.provider.MediaStore;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.util.Scanner;

/** Uses what a phone has besides the app: providers, a camera, storage, a network. */
public class Content extends Panel {
  private Uri photo;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Pick", () -> ask(Intent.createChooser(picker("image/*"), null)));
    button("Pick archive", () -> ask(picker("application/zip")));
    button("Photo", this::takePhoto);
    button("Contacts", () -> list(ContactsContract.Contacts.CONTENT_URI, "display_name"));
    button("Events", () -> list(CalendarContract.Events.CONTENT_URI, "title"));
    button("Gallery", () -> list(MediaStore.Images.Media.EXTERNAL_CONTENT_URI, "_display_name"));
    button("Play", this::play);
    button("Search", () -> note(searchable()));
    button("Wallpaper", () -> note(WallpaperManager.getInstance(this).getDrawable() != null));
    button("Spend", this::readAndSpoilData);
    button("Fetch", () -> new Thread(() -> attempt(this::fetch)).start());
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    attempt(
        () -> {
          if (result != RESULT_OK) {
            note("canceled");
            return;
          }
          Uri image = data.getData() != null ? data.getData() : photo;
          try (InputStream bytes = getContentResolver().openInputStream(image)) {
            Bitmap bitmap = BitmapFactory.decodeStream(bytes);
            note(bitmap.getWidth() + "x" + bitmap.getHeight());
          }
        });
  }

  private static Intent picker(String type) {
    return new Intent(Intent.ACTION_GET_CONTENT).setType(type);
  }

  private void ask(Intent intent) {
    startActivityForResult(intent, 1);
  }

  private void takePhoto() {
    Intent camera = new Intent(MediaStore.ACTION_IMAGE_CAPTURE);
    if (camera.resolveActivity(getPackageManager()) != null) {
      photo =
          getContentResolver()
              .insert(MediaStore.Images.Media.EXTERNAL_CONTENT_URI, new ContentValues());
      ask(camera.putExtra(MediaStore.EXTRA_OUTPUT, photo));
    }
  }

  private void list(Uri table, String column) {
    try (Cursor rows = getContentResolver().query(table, null, null, null, column)) {
      int index = rows.getColumnIndexOrThrow(column);
      note("rows:" + rows.getCount());
      while (rows.moveToNext()) {
        note(rows.getString(index));
      }
    }
  }

  private void play() {
    MediaPlayer player = MediaPlayer.create(this, R.raw.tune);
    player.start();
    note("playing:" + player.isPlaying());
  }

  private String searchable() {
    SearchManager search = getSystemService(SearchManager.class);
    return search.getSearchableInfo(getComponentName()).getSearchActivity().getShortClassName();
  }

  private void readAndSpoilData() throws Exception {
    note(getSharedPreferences("user", MODE_PRIVATE).getString("name", "nobody"));
    getSharedPreferences("user", MODE_PRIVATE).edit().clear().commit();
    note(read("draft.txt"));
    Files.delete(getFileStreamPath("draft.txt").toPath());
  }

  private void fetch() throws Exception {
    try (Scanner reply = new Scanner(new URL(read("server.txt")).openStream(), "UTF-8")) {
      note(reply.next());
    }
  }

  private String read(String file) throws Exception {
    return Files.readAllLines(getFileStreamPath(file).toPath()).get(0);
  }
}
