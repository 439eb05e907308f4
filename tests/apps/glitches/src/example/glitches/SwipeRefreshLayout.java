package example.glitches;

import android.content.Context;
import android.graphics.Color;
import android.view.MotionEvent;
import android.widget.FrameLayout;
import android.widget.ImageView;

/**
 * As much of the library's class as an oracle goes by: its name, and a spinner that is an image.
 */
final class SwipeRefreshLayout extends FrameLayout {
  private final ImageView spinner;
  private final Runnable onRefresh;
  private float downY;

  SwipeRefreshLayout(Context context, Runnable onRefresh) {
    super(context);
    this.onRefresh = onRefresh;
    spinner = new ImageView(context);
    spinner.setBackgroundColor(Color.RED);
    addView(spinner, 80, 80);
    setRefreshing(false);
  }

  void setRefreshing(boolean refreshing) {
    spinner.setVisibility(refreshing ? VISIBLE : GONE);
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    int action = event.getActionMasked();
    if (action == MotionEvent.ACTION_DOWN) {
      downY = event.getY();
    } else if (action == MotionEvent.ACTION_MOVE
        && event.getY() - downY > 200
        && !spinner.isShown()) {
      setRefreshing(true);
      onRefresh.run();
    }
    return true;
  }
}
