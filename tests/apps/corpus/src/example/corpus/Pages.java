package example.corpus;

import android.view.View;
import android.view.ViewGroup;
import androidx.viewpager.widget.PagerAdapter;
import java.util.function.Supplier;

/** Three pages of one kind. */
final class Pages extends PagerAdapter {
  private final Supplier<View> maker;

  Pages(Supplier<View> maker) {
    this.maker = maker;
  }

  @Override
  public int getCount() {
    return 3;
  }

  @Override
  public Object instantiateItem(ViewGroup pager, int position) {
    View page = maker.get();
    pager.addView(page);
    return page;
  }

  @Override
  public void destroyItem(ViewGroup pager, int position, Object page) {
    pager.removeView((View) page);
  }

  @Override
  public boolean isViewFromObject(View view, Object page) {
    return view == page;
  }
}
