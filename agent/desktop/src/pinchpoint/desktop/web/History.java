package pinchpoint.desktop.web;

import android.graphics.Bitmap;
import android.os.Bundle;
import android.webkit.WebBackForwardList;
import android.webkit.WebHistoryItem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The addresses that a web view has been to. It never changes; each move makes a new one. */
final class History extends WebBackForwardList {
  static final History EMPTY = new History(List.of(), -1);

  private static final long serialVersionUID = 1;
  private static final String URLS = "history";
  private static final String INDEX = "index";

  private final ArrayList<String> urls;
  private final int index;

  private History(List<String> urls, int index) {
    this.urls = new ArrayList<>(urls);
    this.index = index;
  }

  static History restore(Bundle state) {
    return state == null || !state.containsKey(URLS)
        ? EMPTY
        : new History(state.getStringArrayList(URLS), state.getInt(INDEX));
  }

  History save(Bundle state) {
    state.putStringArrayList(URLS, urls);
    state.putInt(INDEX, index);
    return this;
  }

  /** Null before the first load. */
  String url() {
    return index < 0 ? null : urls.get(index);
  }

  History visit(String url) {
    return url.equals(url())
        ? this
        : new History(
            Stream.concat(urls.stream().limit(index + 1L), Stream.of(url)).toList(), index + 1);
  }

  boolean canMove(int steps) {
    return index + steps >= 0 && index + steps < urls.size();
  }

  History move(int steps) {
    return new History(urls, index + steps);
  }

  @Override
  public WebHistoryItem getCurrentItem() {
    return getItemAtIndex(index);
  }

  @Override
  public int getCurrentIndex() {
    return index;
  }

  @Override
  public WebHistoryItem getItemAtIndex(int at) {
    return at < 0 || at >= urls.size() ? null : new Item(urls.get(at));
  }

  @Override
  public int getSize() {
    return urls.size();
  }

  @Override
  protected WebBackForwardList clone() {
    return this;
  }

  private static final class Item extends WebHistoryItem {
    private final String url;

    Item(String url) {
      this.url = url;
    }

    @Override
    @Deprecated
    public int getId() {
      return -1;
    }

    @Override
    public String getUrl() {
      return url;
    }

    @Override
    public String getOriginalUrl() {
      return url;
    }

    @Override
    public String getTitle() {
      return url;
    }

    @Override
    public Bitmap getFavicon() {
      return null;
    }

    @Override
    protected WebHistoryItem clone() {
      return this;
    }
  }
}
