package example.shapes.detectors;

import android.app.Activity;
import android.os.Bundle;
import android.view.GestureDetector;
import android.view.GestureDetector.SimpleOnGestureListener;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import example.shapes.R;

// gestures: long_click fling
/** Sets listeners on views that it finds by id and through a view binding. */
public final class FindsViews extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.panels);
    Binding binding = Binding.bind(getWindow().getDecorView());
    attach(
        findViewById(R.id.photo),
        new SimpleOnGestureListener() {
          @Override
          public boolean onDoubleTap(MotionEvent event) {
            setTitle("photo");
            return true;
          }
        });
    attach(
        binding.left,
        new SimpleOnGestureListener() {
          @Override
          public boolean onFling(MotionEvent down, MotionEvent up, float vx, float vy) {
            setTitle("left");
            return true;
          }
        });
    attach(
        binding.right,
        new SimpleOnGestureListener() {
          @Override
          public void onLongPress(MotionEvent event) {
            setTitle("right");
          }
        });
  }

  private static void attach(View target, SimpleOnGestureListener listener) {
    GestureDetector detector = new GestureDetector(target.getContext(), listener);
    target.setOnTouchListener((view, event) -> detector.onTouchEvent(event));
  }

  /** The code that view binding generates. */
  private static final class Binding {
    final View left;
    final View right;

    Binding(View left, View right) {
      this.left = left;
      this.right = right;
    }

    static Binding bind(View root) {
      int id = R.id.left;
      View left = findChild(root, id);
      id = R.id.right;
      return new Binding(left, findChild(root, id));
    }

    static View findChild(View root, int id) {
      ViewGroup group = (ViewGroup) root;
      for (int i = 0; i < group.getChildCount(); i++) {
        View found = group.getChildAt(i).findViewById(id);
        if (found != null) {
          return found;
        }
      }
      return null;
    }
  }
}
