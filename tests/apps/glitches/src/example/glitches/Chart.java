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
    for (int i = 0; i < 300; i++) {
      paint.setColor(Color.rgb(i * 37 % 200, i * 91 % 200, i * 53 % 200));
      canvas.drawCircle(i * i * 131 % 2700 - 900, i * 347 % 3600 - 900, 20 + i % 40, paint);
    }
  }
}
