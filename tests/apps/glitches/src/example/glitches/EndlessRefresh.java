package example.glitches;

/** A refresh that brings nothing new forgets to stop the spinner. */
public final class EndlessRefresh extends Page {
  private SwipeRefreshLayout feed;

  @Override
  void build() {
    feed =
        new SwipeRefreshLayout(
            this, () -> column.postDelayed(() -> feed.setRefreshing(!Twin.FIXED), 4000));
    column.addView(feed, -1, -1);
  }
}
