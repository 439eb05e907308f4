package example.jetpack;

import android.content.Context;
import android.view.View;
import androidx.viewpager.widget.PagerAdapter;
import androidx.viewpager.widget.ViewPager;

// gestures: scroll fling
// hazards: stored_pointer_id intercepts
/** Inherits from a library's widget, which R8 renames. */
final class Pager extends ViewPager {
  Pager(Context context) {
    super(context);
    setAdapter(
        new PagerAdapter() {
          @Override
          public int getCount() {
            return getId();
          }

          @Override
          public boolean isViewFromObject(View view, Object page) {
            return view == page;
          }
        });
  }
}
