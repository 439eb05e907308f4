package example.postcards;

import android.app.Activity;

/** Nothing opens it. */
public final class Checkout extends Activity {}
