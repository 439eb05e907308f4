package com.google.android.gles_jni;

import javax.microedition.khronos.opengles.GL;

/** Hides Android's class, for the same reason as {@link EGLImpl}. */
public final class GLImpl implements GL {}
