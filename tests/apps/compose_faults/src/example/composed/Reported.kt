package example.composed

import androidx.compose.foundation.background
import androidx.compose.foundation.gestures.detectDragGesturesAfterLongPress
import androidx.compose.foundation.gestures.detectVerticalDragGestures
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.BoxWithConstraints
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.items
import androidx.compose.foundation.lazy.rememberLazyListState
import androidx.compose.foundation.text.BasicText
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateListOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.rememberCoroutineScope
import androidx.compose.runtime.saveable.rememberSaveable
import androidx.compose.runtime.setValue
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.input.pointer.pointerInput
import androidx.compose.ui.unit.dp
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch

/**
 * A row that is dragged is moved by its index in the lazy list, which counts the header too.
 * From https://github.com/aclassen/ComposeReorderable/issues/225
 */
open class HeaderReorder : Page() {
    class Mended : HeaderReorder()

    @Composable
    override fun Screen() {
        val tasks = remember { mutableStateListOf("Wash", "Cook", "Shop", "Read", "Call") }
        val state = rememberLazyListState()
        fun indexAt(y: Float) =
            state.layoutInfo.visibleItemsInfo
                .firstOrNull { it.index > 0 && y.toInt() in it.offset until it.offset + it.size }
                ?.let { it.index - if (mended) 1 else 0 }
        val reorderable = Modifier.pointerInput(Unit) {
            var held: Int? = null
            detectDragGesturesAfterLongPress({ held = indexAt(it.y) }) { change, _ ->
                val from = held
                val to = indexAt(change.position.y)
                if (from != null && to != null && from != to) {
                    tasks.add(to, tasks.removeAt(from))
                    held = to
                }
            }
        }
        LazyColumn(reorderable.fillMaxSize(), state) {
            item { BasicText("Today", Modifier.padding(24.dp)) }
            items(tasks, { it }) { BasicText(it, Modifier.fillMaxWidth().padding(24.dp)) }
        }
    }
}

/**
 * A page that is fading out still takes a tap on its Back button, which empties the stack.
 * From https://github.com/marlboro-advance/mpvEx/issues/221
 */
open class BackTwice : Page() {
    class Mended : BackTwice()

    @Composable
    override fun Screen() = Pages(guarded = mended) { it.last() }
}

/**
 * The words that were chosen are saved as objects that no parcel takes.
 * From https://github.com/zodl-inc/zodl-android/issues/356
 */
open class UnsavedChips : Page() {
    class Mended : UnsavedChips()

    private class Index(val value: Int)

    @Composable
    override fun Screen() {
        var chosen by rememberSaveable { mutableStateOf(arrayListOf<Any>()) }
        Column {
            BasicText("${chosen.size} of 3 words", Modifier.padding(16.dp))
            listOf("apple", "river", "stone").forEachIndexed { index, word ->
                Action(word) { chosen = ArrayList(chosen.take(2) + if (mended) index else Index(index)) }
            }
        }
    }
}

/**
 * A sheet that is half open has no such position once the phone has turned.
 * From https://github.com/raamcosta/compose-destinations/issues/115
 */
open class HalfSheet : Page() {
    class Mended : HalfSheet()

    @Composable
    override fun Screen() = BoxWithConstraints(Modifier.fillMaxSize()) {
        var position by rememberSaveable { mutableStateOf("hidden") }
        val heights = mutableMapOf("hidden" to 0.dp, "full" to maxHeight)
        if (maxHeight > maxWidth) heights["half"] = maxHeight / 2
        val height = if (mended) heights[position] ?: maxHeight else heights.getValue(position)
        Action("Details") { position = if ("half" in heights) "half" else "full" }
        val draggable = Modifier.pointerInput(Unit) {
            detectVerticalDragGestures { _, down -> position = if (down > 0) "hidden" else "full" }
        }
        Box(draggable.align(Alignment.BottomStart).fillMaxWidth().height(height).background(Color.Gray)) {
            if (position != "hidden") BasicText("All about it")
        }
    }
}

/**
 * Quick taps hide one quest twice, and the history that is opened later has its key twice.
 * From https://github.com/Helium314/SCEE/issues/761
 */
open class HiddenTwice : Page() {
    class Mended : HiddenTwice()

    @Composable
    override fun Screen() {
        val quests = remember { mutableStateListOf("Lit", "Surface", "Name", "Hours") }
        val hidden = remember { mutableStateListOf<String>() }
        var showsHistory by remember { mutableStateOf(false) }
        val scope = rememberCoroutineScope()
        Column {
            Action(if (showsHistory) "Quests" else "History") { showsHistory = !showsHistory }
            if (showsHistory) {
                LazyColumn { items(hidden, { it }) { BasicText(it, Modifier.padding(16.dp)) } }
            } else {
                for (quest in quests) {
                    Action("Hide $quest") {
                        scope.launch {
                            delay(300)
                            if (quests.remove(quest) || !mended) hidden.add(quest)
                        }
                    }
                }
            }
        }
    }
}
