package example.kotlin

import android.content.Context
import android.view.GestureDetector
import android.view.MotionEvent
import android.view.View

// gestures: long_click
/** A `lateinit` detector, fed by a lambda, whose listener calls a function value. */
class LateDetector(context: Context) : View(context) {
  private lateinit var detector: GestureDetector

  override fun onAttachedToWindow() {
    super.onAttachedToWindow()
    detector = holdDetector { alpha = 0f }
    setOnTouchListener { _, event -> detector.onTouchEvent(event) }
  }

  private fun holdDetector(onHold: () -> Unit) =
    GestureDetector(
      context,
      object : GestureDetector.SimpleOnGestureListener() {
        override fun onLongPress(event: MotionEvent) = onHold()
      },
    )
}
