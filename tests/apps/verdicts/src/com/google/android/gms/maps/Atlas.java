package com.google.android.gms.maps;

/** Stands for what a library of Play services hands to a callback. */
public final class Atlas {}
