package example.kotlin

import android.content.Context
import android.view.MotionEvent
import android.view.View
import kotlin.math.hypot

// gestures: scale
// paper: scroll scale multi_touch
// hazards: pointer_index
/** A hand-written pinch, with an extension function and the standard library. */
class WhenPinch(context: Context) : View(context) {
  private var start = 1f

  override fun onTouchEvent(event: MotionEvent): Boolean {
    if (event.pointerCount < 2) return true
    when (event.actionMasked) {
      MotionEvent.ACTION_POINTER_DOWN -> start = event.span()
      MotionEvent.ACTION_MOVE -> scaleX = (event.span() / start).coerceIn(1f, 4f)
    }
    return true
  }

  private fun MotionEvent.span() = hypot(getX(0) - getX(1), getY(0) - getY(1))
}
