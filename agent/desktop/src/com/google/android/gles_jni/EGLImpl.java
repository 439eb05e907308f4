package com.google.android.gles_jni;

import javax.microedition.khronos.egl.EGL;

/**
 * Hides Android's class, whose native initialiser would fail as soon as an app names one of EGL's
 * constants. The app's calls go to {@code pinchpoint.desktop.graphics.Egl}.
 */
public final class EGLImpl implements EGL {}
