package example.reported;

import android.content.Intent;
import android.os.Bundle;
import java.util.List;

/**
 * The phone turns on a second screen, so the first is made anew and gets a result before its albums
 * have loaded. From https://github.com/sangcomz/FishBun/issues/36
 */
public class ResultAfterTurn extends Page {
  private List<String> albums;

  @Override
  void build(Bundle saved) {
    handler.postDelayed(
        () -> {
          albums = numbered("Album", 3);
          list(albums)
              .setOnItemClickListener(
                  (all, row, position, id) ->
                      startActivityForResult(new Intent(this, Album.class), 1));
        },
        50);
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    if (result == RESULT_OK && (albums != null || !mended)) {
      setTitle("Seen " + albums.get(0));
    }
  }

  /** The second screen. */
  public static final class Album extends Page {
    @Override
    void build(Bundle saved) {
      row("No photos");
      button(
          "Navigate up",
          () -> {
            setResult(RESULT_OK);
            finish();
          });
    }
  }

  /** The twin. */
  public static final class Mended extends ResultAfterTurn {}
}
