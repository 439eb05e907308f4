package example.composed

import android.os.Bundle
import androidx.activity.ComponentActivity
import androidx.compose.animation.Crossfade
import androidx.compose.animation.core.tween
import androidx.compose.foundation.clickable
import androidx.compose.foundation.layout.Column
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.foundation.layout.padding
import androidx.compose.foundation.text.BasicText
import androidx.compose.runtime.Composable
import androidx.compose.runtime.mutableStateListOf
import androidx.compose.runtime.remember
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.ComposeView
import androidx.compose.ui.unit.dp

/** A screen's subclass named Mended lacks its fault. */
abstract class Page : ComponentActivity() {
    protected val mended = javaClass.name.endsWith("Mended")

    @Composable
    protected abstract fun Screen()

    override fun onCreate(saved: Bundle?) {
        super.onCreate(saved)
        val view = ComposeView(this)
        view.id = android.R.id.custom
        view.setContent { Screen() }
        setContentView(view)
    }
}

/** Each fault has a screen of its own, which a run names as its start. */
class Main : Page() {
    @Composable
    override fun Screen() = BasicText("Start one of the other activities")
}

@Composable
fun Action(label: String, enabled: Boolean = true, work: () -> Unit) {
    BasicText(label, Modifier.clickable(enabled, onClick = work).padding(16.dp))
}

/** A stack of two pages that fade into each other. `top` reads the stack. */
@Composable
fun Pages(guarded: Boolean, top: (List<String>) -> String?) {
    val stack = remember { mutableStateListOf("Home") }
    Crossfade(top(stack), Modifier.fillMaxSize(), tween(700), label = "page") { page ->
        Column(Modifier.fillMaxSize()) {
            if (page == "Home") {
                BasicText("Videos", Modifier.padding(16.dp))
                Action("Preferences") { if (stack.size == 1) stack.add("Preferences") }
            } else if (page != null) {
                Action("Back") { if (stack.size > (if (guarded) 1 else 0)) stack.removeAt(stack.lastIndex) }
                BasicText("Nothing to set", Modifier.padding(16.dp))
            }
        }
    }
}
