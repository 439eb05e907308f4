package androidx.graphics.path;

/** A native method of the library, which keeps its name in a shrunk app. */
public class ConicConverter {
  public native int internalConicToQuadratics(
      float[] conic, int offset, float[] curves, float weight, float tolerance);
}
