package example.compose

import android.app.Activity
import android.os.Bundle
import androidx.compose.foundation.gestures.detectTapGestures
import androidx.compose.foundation.gestures.detectTransformGestures
import androidx.compose.ui.Modifier
import androidx.compose.ui.input.pointer.pointerInput

/** Only builds modifiers, so that it needs no Compose compiler. It is analysed, never run. */
class Screen : Activity() {
  override fun onCreate(state: Bundle?) {
    super.onCreate(state)
    window.decorView.tag = Taps().on(Zoom().on(Modifier))
  }
}

class Taps {
  var count = 0

  fun on(modifier: Modifier) =
    modifier.pointerInput(Unit) { detectTapGestures(onDoubleTap = { count++ }) }
}

class Zoom {
  var scale = 1f

  fun on(modifier: Modifier) =
    modifier.pointerInput(Unit) { detectTransformGestures { _, _, zoom, _ -> scale *= zoom } }
}
