package pinchpoint.desktop.display;

import static org.robolectric.util.reflector.Reflector.reflector;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.graphics.PorterDuff;
import android.graphics.PorterDuffXfermode;
import android.graphics.Rect;
import android.os.Handler;
import android.view.PixelCopy;
import android.view.PixelCopy.OnPixelCopyFinishedListener;
import android.view.Surface;
import android.view.View;
import android.view.Window;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.robolectric.annotation.ClassName;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.reflector.Constructor;
import org.robolectric.util.reflector.ForType;
import pinchpoint.desktop.surfaces.ReadableSurface;
import pinchpoint.desktop.surfaces.WindowContent;

/** Copies from what a window or a surface has recorded. */
@Implements(PixelCopy.class)
public class PixelCopyShadow {
  @ForType(className = "android.view.PixelCopy$Result")
  interface Results {
    @Constructor
    PixelCopy.Result of(int status, Bitmap bitmap);
  }

  @Implementation
  protected static void request(
      Window source, Rect area, Bitmap target, OnPixelCopyFinishedListener done, Handler thread) {
    check(target);
    request(surfaceOf(source), area, target, done, thread);
  }

  @Implementation
  protected static void request(
      Surface source, Rect area, Bitmap target, OnPixelCopyFinishedListener done, Handler thread) {
    check(target);
    require(source.isValid(), "Surface isn't valid, source.isValid() == false");
    require(area == null || !area.isEmpty(), "sourceRect is empty");
    int status = copy(read(source), area, target);
    thread.post(() -> done.onPixelCopyFinished(status));
  }

  @Implementation(minSdk = 34)
  protected static void request(
      @ClassName("android.view.PixelCopy$Request") Object asked,
      Executor executor,
      Consumer<Object> done) {
    PixelCopy.Request request = (PixelCopy.Request) asked;
    Surface source = ReflectionHelpers.getField(request, "mSource");
    Bitmap pixels = source.isValid() ? read(source) : null;
    Rect area = request.getSourceRect();
    Bitmap target = request.getDestinationBitmap();
    if (target == null && pixels != null) {
      Rect size = areaOf(pixels, area);
      target = Bitmap.createBitmap(size.width(), size.height(), Bitmap.Config.ARGB_8888);
    }
    int status = source.isValid() ? copy(pixels, area, target) : PixelCopy.ERROR_SOURCE_INVALID;
    Object result = reflector(Results.class).of(status, target);
    executor.execute(() -> done.accept(result));
  }

  private static Bitmap read(Surface source) {
    return source instanceof ReadableSurface readable ? readable.read() : null;
  }

  private static int copy(Bitmap pixels, Rect area, Bitmap target) {
    if (pixels == null) {
      return PixelCopy.ERROR_SOURCE_NO_DATA;
    }
    Paint replace = new Paint(Paint.FILTER_BITMAP_FLAG);
    replace.setXfermode(new PorterDuffXfermode(PorterDuff.Mode.SRC));
    new Canvas(target).drawBitmap(pixels, areaOf(pixels, area), areaOf(target, null), replace);
    pixels.recycle();
    return PixelCopy.SUCCESS;
  }

  private static Rect areaOf(Bitmap bitmap, Rect part) {
    return part == null || part.isEmpty()
        ? new Rect(0, 0, bitmap.getWidth(), bitmap.getHeight())
        : part;
  }

  private static Surface surfaceOf(Window window) {
    require(window != null, "source is null");
    require(window.peekDecorView() != null, "Only able to copy windows with decor views");
    return surfaceOf(window.peekDecorView());
  }

  private static Surface surfaceOf(View root) {
    require(
        root.isAttachedToWindow() && root.getWindowVisibility() == View.VISIBLE,
        "Window doesn't have a backing surface!");
    return new ReadableSurface() {
      @Override
      public boolean isValid() {
        return root.isAttachedToWindow();
      }

      @Override
      public Bitmap read() {
        WindowContent content = ViewRootShadow.contentOf(root);
        return content == null || content.isFreed()
            ? null
            : Compositor.current().copy(content, root.getWidth(), root.getHeight());
      }
    };
  }

  private static void check(Bitmap target) {
    require(target != null, "Bitmap cannot be null");
    require(!target.isRecycled(), "Bitmap is recycled");
    require(target.isMutable(), "Bitmap is immutable");
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  @Implements(className = "android.view.PixelCopy$Request$Builder", minSdk = 34)
  public static class Requests {
    @Implementation
    protected static PixelCopy.Request.Builder ofWindow(Window source) {
      return PixelCopy.Request.Builder.ofSurface(surfaceOf(source));
    }

    @Implementation
    protected static PixelCopy.Request.Builder ofWindow(View source) {
      require(
          source != null && source.isAttachedToWindow(),
          "View must not be null & must be attached to window");
      return PixelCopy.Request.Builder.ofSurface(surfaceOf(source.getRootView()));
    }
  }
}
