package example.kotlin

import android.app.Activity
import android.os.Bundle
import android.view.MotionEvent
import android.view.View

// gestures: click long_click
// paper: long_click scroll scale
/** Lambdas on a stock view behind `by lazy`. */
class LazyViews : Activity() {
  private val panel by lazy { View(this) }

  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    panel.setOnTouchListener { _, event ->
      if (event.action == MotionEvent.ACTION_UP) title = "up"
      false
    }
    panel.setOnLongClickListener {
      title = "held"
      true
    }
    setContentView(panel)
  }
}
