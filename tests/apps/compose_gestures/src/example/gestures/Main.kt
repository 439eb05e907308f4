package example.gestures

import android.os.Bundle
import android.view.MotionEvent
import androidx.activity.ComponentActivity
import androidx.compose.foundation.*
import androidx.compose.foundation.gestures.*
import androidx.compose.foundation.layout.*
import androidx.compose.foundation.lazy.*
import androidx.compose.foundation.pager.*
import androidx.compose.foundation.text.BasicText
import androidx.compose.runtime.*
import androidx.compose.ui.ExperimentalComposeUiApi
import androidx.compose.ui.Modifier
import androidx.compose.ui.input.pointer.*
import androidx.compose.ui.input.pointer.util.VelocityTracker
import androidx.compose.ui.platform.ComposeView
import androidx.compose.ui.semantics.*
import androidx.compose.ui.unit.*

// Each function takes gestures in one way, and its comment says which. It also shows its own name,
// by which it is found after R8.
class Main : ComponentActivity() {
    override fun onCreate(saved: Bundle?) {
        super.onCreate(saved)
        setContentView(ComposeView(this).apply { setContent { Everything(Journal()) } })
    }
}

// Containers in which no swipe moves anything where it is first tried.
class Still : ComponentActivity() {
    override fun onCreate(saved: Bundle?) {
        super.onCreate(saved)
        val journal = Journal()
        val content = ComposeView(this)
        content.setContent {
            Column(Modifier.fillMaxSize()) {
                ShortRows()
                ShortColumns()
                LockedRows(journal)
                Drawer(journal)
                Sheet(journal)
            }
        }
        setContentView(content)
    }
}

class Journal {
    val lines = mutableStateListOf<String>()

    fun note(what: String, amount: Any? = null) {
        lines.add(0, if (amount == null) what else "$what by $amount")
        if (lines.size > 20) lines.removeAt(lines.lastIndex)
    }
}

@Composable
fun Everything(journal: Journal) {
    Column {
        Plain(journal)
        Taps(journal)
        DoubleTaps(journal)
        Holds(journal)
        HeldRow(journal)
        DoubledRow(journal)
        Pans(journal)
        Reorders(journal)
        Transforms(journal)
        Slides(journal)
        Transformable(journal)
        RawPinch(journal)
        RawPaint(journal)
        RawFling(journal)
        RawFingers(journal)
        RawTap(journal)
        Interop(journal)
        Scrolls(journal)
        Rows(journal)
        Pages(journal)
    }
}

@Composable
fun Tile(name: String, modifier: Modifier) {
    Box(modifier.fillMaxWidth().height(40.dp)) { BasicText(name) }
}

// gestures:
@Composable
fun Plain(journal: Journal) = Tile("Plain", Modifier.clickable { journal.note("clicked") })

// gestures: click
@Composable
fun Taps(journal: Journal) =
    Tile("Taps", Modifier.pointerInput(Unit) { detectTapGestures { journal.note("tapped") } })

// gestures: double_tap
@Composable
fun DoubleTaps(journal: Journal) =
    Tile(
        "DoubleTaps",
        Modifier.pointerInput(Unit) { detectTapGestures(onDoubleTap = { journal.note("twice") }) },
    )

// gestures: click long_click
@Composable
fun Holds(journal: Journal) =
    Tile(
        "Holds",
        Modifier.pointerInput(journal) {
            detectTapGestures(onLongPress = { journal.note("held") }) { journal.note("let go") }
        },
    )

// gestures: click long_click
@OptIn(ExperimentalFoundationApi::class)
@Composable
fun HeldRow(journal: Journal) =
    Tile(
        "HeldRow",
        Modifier.combinedClickable(onLongClick = { journal.note("chosen") }) { journal.note("opened") },
    )

// gestures: click double_tap
@OptIn(ExperimentalFoundationApi::class)
@Composable
fun DoubledRow(journal: Journal) =
    Tile(
        "DoubledRow",
        Modifier.combinedClickable(onDoubleClick = { journal.note("liked") }) { journal.note("seen") },
    )

// gestures: scroll
@Composable
fun Pans(journal: Journal) =
    Tile(
        "Pans",
        Modifier.pointerInput(Unit) { detectDragGestures { _, by -> journal.note("panned", by) } },
    )

// gestures: long_click drag
@Composable
fun Reorders(journal: Journal) =
    Tile(
        "Reorders",
        Modifier.pointerInput(Unit) {
            detectDragGesturesAfterLongPress { _, by -> journal.note("reordered", by.y) }
        },
    )

// gestures: scroll scale multi_touch
@Composable
fun Transforms(journal: Journal) =
    Tile(
        "Transforms",
        Modifier.pointerInput(Unit) {
            detectTransformGestures { _, pan, zoom, turn -> journal.note("$pan $turn", zoom) }
        },
    )

// gestures: scroll drag
@Composable
fun Slides(journal: Journal) {
    val state = rememberDraggableState { journal.note("slid", it) }
    Tile("Slides", Modifier.draggable(state, Orientation.Horizontal))
}

// gestures: scroll scale multi_touch
@Composable
fun Transformable(journal: Journal) {
    val state = rememberTransformableState { zoom, pan, turn -> journal.note("$pan, $turn", zoom) }
    Tile("Transformable", Modifier.transformable(state))
}

// gestures: scale
@Composable
fun RawPinch(journal: Journal) =
    Tile(
        "RawPinch",
        Modifier.pointerInput(Unit) {
            awaitEachGesture {
                awaitFirstDown()
                do {
                    val event = awaitPointerEvent()
                    journal.note("pinched", event.calculateZoom())
                } while (event.changes.any { it.pressed })
            }
        },
    )

// gestures: scroll
@Composable
fun RawPaint(journal: Journal) =
    Tile(
        "RawPaint",
        Modifier.pointerInput(Unit) {
            awaitPointerEventScope {
                while (true) {
                    val change = awaitPointerEvent().changes.first()
                    if (change.pressed) journal.note("painted", change.position)
                }
            }
        },
    )

// gestures: scroll fling
@Composable
fun RawFling(journal: Journal) =
    Tile(
        "RawFling",
        Modifier.pointerInput(Unit) {
            awaitEachGesture {
                val tracker = VelocityTracker()
                drag(awaitFirstDown().id) {
                    tracker.addPosition(it.uptimeMillis, it.position)
                    journal.note("pulled", it.positionChange())
                }
                journal.note("thrown", tracker.calculateVelocity())
            }
        },
    )

// gestures: multi_touch
@Composable
fun RawFingers(journal: Journal) =
    Tile(
        "RawFingers",
        Modifier.pointerInput(Unit) {
            awaitPointerEventScope {
                while (true) {
                    if (awaitPointerEvent().changes.size >= 3) journal.note("three fingers")
                }
            }
        },
    )

// gestures: click
@Composable
fun RawTap(journal: Journal) =
    Tile(
        "RawTap",
        Modifier.pointerInput(Unit) {
            awaitEachGesture {
                awaitFirstDown()
                if (waitForUpOrCancellation() != null) journal.note("released")
            }
        },
    )

// gestures: scroll
@OptIn(ExperimentalComposeUiApi::class)
@Composable
fun Interop(journal: Journal) =
    Tile(
        "Interop",
        Modifier.pointerInteropFilter {
            if (it.action == MotionEvent.ACTION_MOVE) journal.note("traced", it.x)
            true
        },
    )

// gestures: scroll fling
@Composable
fun Scrolls(journal: Journal) =
    Tile("Scrolls", Modifier.horizontalScroll(rememberScrollState(journal.lines.size)))

// gestures: scroll fling
@Composable
fun Rows(journal: Journal) {
    BasicText("Rows")
    LazyColumn(Modifier.height(80.dp)) { items(journal.lines) { BasicText(it) } }
}

// gestures: scroll fling
@OptIn(ExperimentalFoundationApi::class)
@Composable
fun Pages(journal: Journal) {
    BasicText("Pages")
    HorizontalPager(rememberPagerState { 3 }) { BasicText("Page $it of ${journal.lines.size}") }
}

// gestures: scroll fling
@Composable
fun ShortRows() {
    BasicText("ShortRows")
    LazyColumn(Modifier.fillMaxWidth().height(90.dp)) { item { BasicText("One row") } }
}

// gestures: scroll fling
@Composable
fun ShortColumns() {
    BasicText("ShortColumns")
    LazyRow(Modifier.fillMaxWidth().height(90.dp)) { item { BasicText("One column") } }
}

// gestures: scroll fling
@Composable
fun LockedRows(journal: Journal) {
    BasicText("LockedRows")
    val size = Modifier.fillMaxWidth().height(90.dp)
    LazyColumn(size, userScrollEnabled = journal.lines.size > 99) { item { BasicText("Locked") } }
}

// gestures: scroll drag
@Composable
fun Drawer(journal: Journal) {
    var shift by remember { mutableStateOf(0f) }
    val state = rememberDraggableState { shift = maxOf(shift + it, 0f) }
    BasicText("Drawer")
    Box(Modifier.draggable(state, Orientation.Horizontal)) {
        Column(Modifier.offset { IntOffset(shift.toInt(), 0) }) {
            DrawnRows()
            DrawnLocked(journal)
        }
    }
}

// gestures: scroll fling
@Composable
fun DrawnRows() {
    BasicText("DrawnRows")
    LazyColumn(Modifier.fillMaxWidth().height(90.dp)) { item { BasicText("A drawn row") } }
}

// gestures: scroll fling
@Composable
fun DrawnLocked(journal: Journal) {
    BasicText("DrawnLocked")
    val size = Modifier.fillMaxWidth().height(90.dp)
    LazyColumn(size, userScrollEnabled = journal.lines.size > 98) { item { BasicText("Shut") } }
}

// gestures: scroll drag
@Composable
fun Sheet(journal: Journal) {
    val state = rememberDraggableState { journal.note("pulled", it) }
    val named = Modifier.semantics { paneTitle = "Details" }
    val placed = named.offset { IntOffset(0, 200 + journal.lines.size) }
    Box(placed.draggable(state, Orientation.Vertical)) {
        BasicText("Sheet", Modifier.fillMaxWidth().height(90.dp))
        BasicText("It lies below its own place", Modifier.padding(top = 30.dp))
        BasicText("Pull it to make a note", Modifier.padding(top = 60.dp))
    }
}
