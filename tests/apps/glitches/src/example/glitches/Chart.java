package example.glitches;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import android.graphics.PointF;
import android.view.View;

/** Paints scattered discs, which a subclass pans. */
abstract class Chart extends View {
  final PointF pan = new PointF();
  private final Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);

  Chart(Context context) {
    super(context);
  }

  @Override
  protected void onDraw(Canvas canvas) {
    canvas.translate(pan.x % 900, pan.y % 900);
    for (int n = 0; n < 15 * 25; n++) {
      // The pattern repeats every 900 px, so it has no edge and no seam.
      int i = n % 25;
      int tile = n / 25;
      paint.setColor(Color.rgb(i * 37 % 200, i * 91 % 200, i * 53 % 200));
      float x = 60 + i * i * 131 % 780 + 900 * (tile % 3 - 1);
      canvas.drawCircle(x, 60 + i * 347 % 780 + 900 * (tile / 3 - 1), 20 + i, paint);
    }
  }
}
