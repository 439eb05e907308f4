package example.lookalikes;

import android.util.Log;
import android.view.View;
import android.widget.AbsListView;
import android.widget.ListView;

/** Watches a list that is never shown. Another on the screen has the same id. */
final class Pager {
  Pager(View page) {
    ListView list = page.findViewById(R.id.rows);
    list.setOnScrollListener(
        new AbsListView.OnScrollListener() {
          @Override
          public void onScrollStateChanged(AbsListView view, int state) {
            Log.i("Pager", "state " + state);
          }

          @Override
          public void onScroll(AbsListView view, int first, int visible, int total) {}
        });
  }
}
