package example.postcards;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.view.View;

/** Hills under a sun. */
class Scenery extends View {
  private final Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);

  Scenery(Context context) {
    super(context);
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.drawColor(0xffcfe8f7);
    disc(canvas, 0xffffd166, 0.72f, 0.2f, 0.13f);
    disc(canvas, 0xff9fd3b0, 0.9f, 1.0f, 0.75f);
    disc(canvas, 0xff5fae85, 0.1f, 1.1f, 0.75f);
  }

  private void disc(Canvas canvas, int colour, float x, float y, float radius) {
    paint.setColor(colour);
    canvas.drawCircle(x * getWidth(), y * getHeight(), radius * getWidth(), paint);
  }
}
