# The rest of Compose, which would use this view, is not bundled.
-keep,allowobfuscation class androidx.compose.ui.platform.AndroidComposeView { <init>(...); }
