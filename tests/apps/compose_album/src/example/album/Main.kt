package example.album

import android.os.Bundle
import androidx.activity.ComponentActivity
import androidx.compose.foundation.Image
import androidx.compose.foundation.clickable
import androidx.compose.foundation.gestures.Orientation
import androidx.compose.foundation.gestures.detectTransformGestures
import androidx.compose.foundation.gestures.draggable
import androidx.compose.foundation.gestures.rememberDraggableState
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.fillMaxWidth
import androidx.compose.foundation.layout.height
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.lazy.LazyColumn
import androidx.compose.foundation.lazy.items
import androidx.compose.foundation.text.BasicText
import androidx.compose.foundation.text.BasicTextField
import androidx.compose.runtime.Composable
import androidx.compose.runtime.getValue
import androidx.compose.runtime.mutableStateListOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.setValue
import androidx.compose.ui.Modifier
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.graphics.graphicsLayer
import androidx.compose.ui.graphics.painter.ColorPainter
import androidx.compose.ui.input.pointer.pointerInput
import androidx.compose.ui.platform.ComposeView
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.text.input.PasswordVisualTransformation
import androidx.compose.ui.text.input.VisualTransformation
import androidx.compose.ui.unit.dp

/** A login, then a list whose rows can be swiped away, then a photo that crashes when enlarged. */
class Main : ComponentActivity() {
    override fun onCreate(saved: Bundle?) {
        super.onCreate(saved)
        setContentView(ComposeView(this).apply { setContent { Album() } })
    }
}

@Composable
private fun Album() {
    var loggedIn by remember { mutableStateOf(false) }
    var opened by remember { mutableStateOf(false) }
    when {
        !loggedIn -> Login { loggedIn = true }
        !opened -> Photos { opened = true }
        else -> Photo()
    }
}

@Composable
private fun Login(done: () -> Unit) {
    var address by remember { mutableStateOf("") }
    var password by remember { mutableStateOf("") }
    Column(Modifier.padding(16.dp)) {
        Field("Email", address, VisualTransformation.None) { address = it }
        Field("Password", password, PasswordVisualTransformation()) { password = it }
        val valid = '@' in address && password.isNotEmpty()
        BasicText("Log in", Modifier.clickable { if (valid) done() }.padding(16.dp))
    }
}

@Composable
private fun Field(label: String, text: String, look: VisualTransformation, set: (String) -> Unit) {
    BasicTextField(text, set, Modifier.fillMaxWidth(), visualTransformation = look) { input ->
        Column(Modifier.padding(8.dp)) {
            BasicText(label)
            input()
        }
    }
}

@Composable
private fun Photos(open: () -> Unit) {
    val photos = remember { mutableStateListOf(*Array(40) { it + 1 }) }
    Column {
        if (photos.size < 40) BasicText("Undo", Modifier.clickable { photos.add(0, -photos.size) })
        LazyColumn(Modifier.testTag("photos")) {
            items(photos, key = { it }) { number -> Row(number, open) { photos.remove(number) } }
        }
    }
}

@Composable
private fun Row(number: Int, open: () -> Unit, dismiss: () -> Unit) {
    var offset by remember { mutableStateOf(0f) }
    val swipe = rememberDraggableState { offset += it }
    Box(
        Modifier.fillMaxWidth()
            .height(120.dp)
            .draggable(
                swipe,
                Orientation.Horizontal,
                onDragStopped = { if (offset > 200) dismiss() else offset = 0f },
            )
            .clickable(onClick = open)
    ) {
        BasicText("Photo $number", Modifier.graphicsLayer { translationX = offset })
    }
}

@Composable
private fun Photo() {
    var scale by remember { mutableStateOf(1f) }
    Image(
        ColorPainter(Color.Blue),
        contentDescription = null,
        Modifier.fillMaxSize()
            .pointerInput(Unit) {
                detectTransformGestures { _, _, zoom, _ ->
                    scale *= zoom
                    check(scale < 1.3f) { "no tiles for this zoom level" }
                }
            }
            .graphicsLayer(scaleX = scale, scaleY = scale),
    )
}
