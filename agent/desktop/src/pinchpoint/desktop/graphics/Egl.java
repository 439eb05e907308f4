package pinchpoint.desktop.graphics;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import javax.microedition.khronos.egl.EGL;
import javax.microedition.khronos.egl.EGL10;
import javax.microedition.khronos.egl.EGL11;
import javax.microedition.khronos.egl.EGLConfig;
import javax.microedition.khronos.egl.EGLDisplay;
import pinchpoint.desktop.blame.Marks;
import pinchpoint.desktop.blame.Rule;

/**
 * An EGL with one configuration, and no contexts. Image libraries that draw nothing with OpenGL ask
 * it how large a texture may be.
 */
public final class Egl {
  private static final int MAX_SIDE_PX = 16_384;
  private static final EGLDisplay DISPLAY = new EGLDisplay() {};
  private static final EGLConfig CONFIG = new EGLConfig() {};
  private static final EGL INSTANCE =
      (EGL)
          Proxy.newProxyInstance(
              Egl.class.getClassLoader(), new Class<?>[] {EGL11.class}, Egl::answer);

  private Egl() {}

  /** Takes the place of {@code EGLContext.getEGL}. */
  public static EGL getEGL() {
    return INSTANCE;
  }

  private static Object answer(Object egl, Method method, Object[] given) {
    return switch (method.getName()) {
      case "eglGetDisplay" -> DISPLAY;
      case "eglInitialize" -> fill((int[]) given[1], 1, 4);
      case "eglGetConfigs" -> list((EGLConfig[]) given[1], (int[]) given[3]);
      case "eglChooseConfig" -> list((EGLConfig[]) given[2], (int[]) given[4]);
      case "eglGetConfigAttrib" -> fill((int[]) given[3], attribute((int) given[2]));
      case "eglGetError" -> EGL10.EGL_SUCCESS;
      case "eglTerminate" -> true;
      case "equals" -> egl == given[0];
      case "hashCode" -> 0;
      case "toString" -> "EGL";
      default ->
          throw Marks.thrown(
              new UnsupportedOperationException("the desktop device has no OpenGL"),
              Rule.GPU.at(method.getName()));
    };
  }

  private static int attribute(int name) {
    return switch (name) {
      case EGL10.EGL_MAX_PBUFFER_WIDTH, EGL10.EGL_MAX_PBUFFER_HEIGHT -> MAX_SIDE_PX;
      case EGL10.EGL_MAX_PBUFFER_PIXELS -> MAX_SIDE_PX * MAX_SIDE_PX;
      case EGL10.EGL_RED_SIZE, EGL10.EGL_GREEN_SIZE, EGL10.EGL_BLUE_SIZE, EGL10.EGL_ALPHA_SIZE -> 8;
      default -> 0;
    };
  }

  private static boolean list(EGLConfig[] configs, int[] count) {
    if (configs != null && configs.length > 0) {
      configs[0] = CONFIG;
    }
    return fill(count, 1);
  }

  private static boolean fill(int[] result, int... values) {
    if (result != null) {
      System.arraycopy(values, 0, result, 0, Math.min(values.length, result.length));
    }
    return true;
  }
}
