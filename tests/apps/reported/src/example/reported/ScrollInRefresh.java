package example.reported;

import android.os.Bundle;
import android.widget.ListView;
import java.util.List;

/**
 * A refresh empties the posts at once, and tells the list only when the new ones are in. From
 * https://github.com/Haptic-Apps/Slide/issues/572
 */
public class ScrollInRefresh extends Page {
  private final List<String> posts = numbered("Post", 40);
  private ListView list;

  @Override
  void build(Bundle saved) {
    button(
        "Refresh",
        () -> {
          if (!mended) {
            posts.clear();
          }
          handler.postDelayed(
              () -> {
                posts.clear();
                posts.addAll(numbered("Post", 40));
                changed(list);
              },
              800);
        });
    list = list(posts);
  }

  /** The twin. */
  public static final class Mended extends ScrollInRefresh {}
}
