package example.kotlin

import android.content.Context
import android.view.GestureDetector
import android.view.MotionEvent
import android.view.ScaleGestureDetector
import android.view.View

// gestures: fling scale
// paper: double_tap fling scale
/** Two detectors behind `by lazy`, and an override that holds only Kotlin's null checks. */
class LazyDetectors(context: Context) : View(context) {
  private val swipes by lazy { GestureDetector(context, Swipes()) }
  private val pinches by lazy { ScaleGestureDetector(context, Pinches()) }

  override fun onTouchEvent(event: MotionEvent) =
    pinches.onTouchEvent(event) or swipes.onTouchEvent(event)

  private inner class Swipes : GestureDetector.SimpleOnGestureListener() {
    override fun onDoubleTap(event: MotionEvent) = true

    override fun onFling(down: MotionEvent?, up: MotionEvent, vx: Float, vy: Float): Boolean {
      alpha = vx
      return true
    }
  }

  private inner class Pinches : ScaleGestureDetector.SimpleOnScaleGestureListener() {
    override fun onScale(pinch: ScaleGestureDetector): Boolean {
      scaleX = pinch.scaleFactor
      return true
    }
  }
}
