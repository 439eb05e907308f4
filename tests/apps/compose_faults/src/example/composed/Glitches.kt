package example.composed

import androidx.compose.foundation.Canvas
import androidx.compose.foundation.background
import androidx.compose.foundation.gestures.awaitEachGesture
import androidx.compose.foundation.gestures.awaitFirstDown
import androidx.compose.foundation.gestures.detectHorizontalDragGestures
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.text.BasicText
import androidx.compose.foundation.text.BasicTextField
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateListOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.rememberCoroutineScope
import androidx.compose.runtime.saveable.rememberSaveable
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.geometry.Offset
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.graphics.graphicsLayer
import androidx.compose.ui.input.pointer.pointerInput
import androidx.compose.ui.unit.dp
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch

/** The draft is remembered, but not saved. */
open class LostDraft : Page() {
    class Mended : LostDraft()

    @Composable
    override fun Screen() {
        val draft = if (mended) rememberSaveable { mutableStateOf("") } else remember { mutableStateOf("") }
        BasicTextField(draft.value, { draft.value = it }, Modifier.fillMaxWidth().padding(16.dp))
    }
}

/** Send stays enabled during the upload. */
open class TwoComments : Page() {
    class Mended : TwoComments()

    @Composable
    override fun Screen() {
        var draft by rememberSaveable { mutableStateOf("") }
        var isSending by remember { mutableStateOf(false) }
        val comments = remember { mutableStateListOf<String>() }
        val scope = rememberCoroutineScope()
        Column {
            BasicTextField(draft, { draft = it }, Modifier.fillMaxWidth().padding(16.dp))
            Action("Send", enabled = !(mended && isSending)) {
                val comment = draft
                if (comment.isNotEmpty()) {
                    isSending = true
                    scope.launch {
                        delay(800)
                        comments.add(comment)
                        draft = ""
                        isSending = false
                    }
                }
            }
            for (comment in comments) BasicText("You: $comment")
        }
    }
}

/** The card goes back on a lift, but hangs where it is on a cancel. */
open class HangingCard : Page() {
    class Mended : HangingCard()

    @Composable
    override fun Screen() {
        var shift by remember { mutableStateOf(0f) }
        val draggable = Modifier.pointerInput(Unit) {
            detectHorizontalDragGestures(
                onDragEnd = { shift = 0f },
                onDragCancel = { if (mended) shift = 0f },
            ) { _, moved -> shift += moved }
        }
        Box(draggable.fillMaxSize().graphicsLayer { translationX = shift }.padding(48.dp).background(Color.Blue))
    }
}

/** When the first finger lifts, the next move is measured from where that one was. */
open class JumpAtLift : Page() {
    class Mended : JumpAtLift()

    @Composable
    override fun Screen() {
        var pan by remember { mutableStateOf(Offset.Zero) }
        val pannable = Modifier.pointerInput(Unit) {
            awaitEachGesture {
                var last = awaitFirstDown().position
                while (true) {
                    val finger = awaitPointerEvent().changes.firstOrNull { it.pressed } ?: break
                    pan += finger.position - if (mended) finger.previousPosition else last
                    last = finger.position
                    finger.consume()
                }
            }
        }
        Canvas(pannable.fillMaxSize()) {
            for (i in -40..40) {
                val spot = Offset(i * i * 37 % 900f, i * 53f + 600)
                drawCircle(Color.Blue, 20f + i % 7 * 2, spot + pan)
            }
        }
    }
}

/**
 * A second tap on Back closes the first page too, and leaves an empty window.
 * From https://github.com/Infomaniak/android-SwissTransfer/pull/390
 */
open class BlankAfterBack : Page() {
    class Mended : BlankAfterBack()

    @Composable
    override fun Screen() = Pages(guarded = mended) { it.lastOrNull() }
}
