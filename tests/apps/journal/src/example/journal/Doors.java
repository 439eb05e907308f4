package example.journal;

import android.content.Intent;
import android.graphics.BitmapFactory;
import android.net.Uri;
import android.os.Bundle;
import java.io.IOException;
import java.io.InputStream;

/** Screens to which no button leads. */
public final class Doors {
  private Doors() {}

  abstract static class Door extends Page {
    abstract String words(Intent intent) throws IOException;

    @Override
    protected void onCreate(Bundle saved) {
      super.onCreate(saved);
      clear();
      try {
        button(words(getIntent()), () -> {});
      } catch (IOException unreadable) {
        throw new IllegalStateException(unreadable);
      }
    }
  }

  public static final class Link extends Door {
    @Override
    String words(Intent intent) {
      if (intent.getData().getQueryParameter("mode") != null) {
        throw new IllegalStateException("a link with a mode");
      }
      return "entry " + intent.getData().getLastPathSegment() + " " + intent.getStringExtra("from");
    }
  }

  public static final class Share extends Door {
    @Override
    String words(Intent intent) throws IOException {
      Uri file = intent.getParcelableExtra(Intent.EXTRA_STREAM, Uri.class);
      if (file == null) {
        return "text " + intent.getStringExtra(Intent.EXTRA_TEXT).length();
      }
      try (InputStream bytes = getContentResolver().openInputStream(file)) {
        return BitmapFactory.decodeStream(bytes) == null ? "a document" : "a picture";
      }
    }
  }

  public static final class Detail extends Door {
    @Override
    String words(Intent intent) {
      return intent.getStringExtra("title").trim() + " " + intent.getLongExtra("id", -1);
    }
  }

  public static final class Reminder extends Door {
    @Override
    String words(Intent intent) {
      return "reminded";
    }
  }

  public static final class Shortcut extends Door {
    @Override
    String words(Intent intent) {
      return "today";
    }
  }

  /** No other app can start this one. */
  public static class Inner extends Door {
    @Override
    String words(Intent intent) {
      throw new IllegalStateException("started from outside");
    }
  }

  /** Nor this one. */
  public static final class Guarded extends Inner {}
}
