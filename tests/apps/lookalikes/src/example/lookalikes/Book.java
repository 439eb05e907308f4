package example.lookalikes;

import android.content.Context;
import android.widget.TextView;

final class Book extends TextView {
  Book(Context context, Shelf shelf) {
    super(context);
    setOnLongClickListener(
        view -> {
          shelf.lend(this);
          return true;
        });
  }
}
