package example.phone;

import android.animation.Animator;
import android.animation.AnimatorListenerAdapter;
import android.app.AlertDialog;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.ColorMatrixColorFilter;
import android.graphics.HardwareBufferRenderer;
import android.graphics.HardwareRenderer;
import android.graphics.ImageDecoder;
import android.graphics.Outline;
import android.graphics.Paint;
import android.graphics.Picture;
import android.graphics.PixelFormat;
import android.graphics.Rect;
import android.graphics.RenderEffect;
import android.graphics.RenderNode;
import android.graphics.RuntimeShader;
import android.graphics.drawable.Animatable2;
import android.graphics.drawable.AnimatedImageDrawable;
import android.graphics.drawable.Drawable;
import android.hardware.HardwareBuffer;
import android.media.ImageReader;
import android.os.Bundle;
import android.os.Handler;
import android.os.Parcel;
import android.os.SystemClock;
import android.view.PixelCopy;
import android.view.Surface;
import android.view.SurfaceView;
import android.view.TextureView;
import android.view.View;
import android.view.ViewAnimationUtils;
import android.view.ViewOutlineProvider;
import android.widget.FrameLayout;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.function.Consumer;

/** Each button puts a view on the stage, or uses a canvas in a way that a phone refuses. */
public class Drawing extends Panel {
  private static final long USAGE =
      HardwareBuffer.USAGE_GPU_SAMPLED_IMAGE | HardwareBuffer.USAGE_GPU_COLOR_OUTPUT;
  private static final String TWO_FRAMES =
      "R0lGODlhAQABAIAAAP8AAAD/ACH5BAAKAAAALAAAAAABAAEAAAICRAEAIfkEAAoAAAAsAAAAAAEAAQAAAgJMAQA7";

  private FrameLayout stage;

  /** The same, with hardwareAccelerated="false". */
  public static class InSoftware extends Drawing {}

  /** The same, but it fails as it saves its state, by when its window is gone. */
  public static class Fragile extends Drawing {
    @Override
    protected void onSaveInstanceState(Bundle state) {
      throw new IllegalStateException("cannot save");
    }
  }

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    stage = new FrameLayout(this);
    stage.setBackgroundColor(Color.WHITE);
    add(stage, 180);
    button("Ask", () -> show(this::noteAcceleration));
    button("Node", () -> show(Drawing::drawNode));
    button("Effect", () -> show(Drawing::drawRed).setRenderEffect(redToGreen()));
    button("Shader", () -> show(Drawing::drawShader));
    button("Dialog", () -> new AlertDialog.Builder(this).setMessage("Hello").show());
    button("Layer", () -> show(Drawing::drawGreen).setLayerType(View.LAYER_TYPE_HARDWARE, null));
    button("Copied", () -> showBitmap(green().copy(Bitmap.Config.HARDWARE, false)));
    button("Decoded", () -> showBitmap(decodeToHardware()));
    button("Scaled", () -> showBitmap(Bitmap.createScaledBitmap(decodeImage(), 9, 9, true)));
    button("Parcelled", () -> showBitmap(throughParcel(decodeImage())));
    button("Pictured", () -> showBitmap(Bitmap.createBitmap(greenPicture())));
    button("Rendered", () -> showBitmap(renderToImage()));
    button("Buffered", this::renderToBuffer);
    button("Texture", this::showTexture);
    button("GIF", Drawing::playGif);
    button("Surface", this::showSurface);
    button("Disc", this::showDisc);
    button("Copy", this::copyWindow);
    button("Reveal", this::reveal);
    button("Scroll", this::scroll);
    button("Huge", () -> showBitmap(Bitmap.createBitmap(7000, 7000, Bitmap.Config.ARGB_8888)));
    button("Recycled", this::showRecycled);
    button("Read", () -> decodeImage().getPixel(0, 0));
    button("Soft", () -> new Canvas(green()).drawBitmap(decodeToHardware(), 0, 0, null));
  }

  /** Lower than the other panels', so that all fit. */
  @Override
  void add(View view, int height) {
    super.add(view, height == 64 ? 56 : height);
  }

  private View show(Consumer<Canvas> drawing) {
    View view = new Sheet(drawing);
    stage.removeAllViews();
    stage.addView(view, 160, 160);
    return view;
  }

  private void noteAcceleration(Canvas canvas) {
    note(stage.isHardwareAccelerated() + ":" + canvas.isHardwareAccelerated());
    note(canvas.getMaximumBitmapWidth() >= 4096);
  }

  private void showBitmap(Bitmap bitmap) {
    note(bitmap.getConfig());
    show(canvas -> canvas.drawBitmap(bitmap, null, new Rect(0, 0, 160, 160), null));
  }

  private void showRecycled() {
    Bitmap bitmap = green();
    showBitmap(bitmap);
    bitmap.recycle();
  }

  private void showSurface() {
    SurfaceView view = new SurfaceView(this);
    show(Drawing::drawRed);
    stage.addView(view, 160, 160);
    view.postDelayed(
        () -> {
          Canvas canvas = view.getHolder().lockHardwareCanvas();
          drawNode(canvas);
          view.getHolder().unlockCanvasAndPost(canvas);
        },
        200);
  }

  private void showTexture() {
    TextureView view = new TextureView(this);
    show(Drawing::drawRed);
    stage.addView(view, 160, 160);
    view.postDelayed(
        () -> {
          Surface surface = new Surface(view.getSurfaceTexture());
          Canvas canvas = surface.lockCanvas(null);
          drawGreen(canvas);
          surface.unlockCanvasAndPost(canvas);
          surface.release();
        },
        200);
  }

  private static Bitmap renderToImage() {
    try (ImageReader reader = ImageReader.newInstance(9, 9, PixelFormat.RGBA_8888, 1, USAGE)) {
      HardwareRenderer renderer = new HardwareRenderer();
      renderer.setSurface(reader.getSurface());
      renderer.setContentRoot(greenNode());
      renderer.createRenderRequest().setWaitForPresent(true).syncAndDraw();
      Bitmap bitmap =
          Bitmap.wrapHardwareBuffer(reader.acquireNextImage().getHardwareBuffer(), null);
      renderer.destroy();
      return bitmap;
    }
  }

  private void renderToBuffer() {
    HardwareBuffer buffer = HardwareBuffer.create(9, 9, HardwareBuffer.RGBA_8888, 1, USAGE);
    try (HardwareBufferRenderer renderer = new HardwareBufferRenderer(buffer)) {
      renderer.setContentRoot(greenNode());
      renderer
          .obtainRenderRequest()
          .draw(Runnable::run, result -> showBitmap(Bitmap.wrapHardwareBuffer(buffer, null)));
    }
  }

  private static void playGif() throws Exception {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(TWO_FRAMES));
    AnimatedImageDrawable gif =
        (AnimatedImageDrawable) ImageDecoder.decodeDrawable(ImageDecoder.createSource(bytes));
    gif.registerAnimationCallback(
        new Animatable2.AnimationCallback() {
          @Override
          public void onAnimationEnd(Drawable ended) {
            note("played");
          }
        });
    gif.setRepeatCount(0);
    gif.start();
  }

  private void showDisc() {
    View disc = show(Drawing::drawGreen);
    disc.setOutlineProvider(
        new ViewOutlineProvider() {
          @Override
          public void getOutline(View view, Outline outline) {
            outline.setOval(0, 0, 160, 160);
          }
        });
    disc.setClipToOutline(true);
    disc.setElevation(24);
  }

  private void copyWindow() {
    int[] corner = new int[2];
    stage.getLocationInWindow(corner);
    Rect area = new Rect(60, 60, 100, 100);
    area.offset(corner[0], corner[1]);
    Bitmap copy = Bitmap.createBitmap(4, 4, Bitmap.Config.ARGB_8888);
    PixelCopy.request(
        getWindow(),
        area,
        copy,
        status -> note(status + ":" + Integer.toHexString(copy.getPixel(2, 2))),
        new Handler(getMainLooper()));
    PixelCopy.request(
        PixelCopy.Request.Builder.ofWindow(stage).setSourceRect(area).build(),
        getMainExecutor(),
        result -> note(result.getBitmap().getWidth()));
  }

  private void reveal() {
    long start = SystemClock.uptimeMillis();
    Animator reveal = ViewAnimationUtils.createCircularReveal(stage, 0, 0, 0, 900);
    reveal.addListener(
        new AnimatorListenerAdapter() {
          @Override
          public void onAnimationEnd(Animator ended) {
            note("revealed:" + (SystemClock.uptimeMillis() - start >= 400));
          }
        });
    reveal.setDuration(400).start();
  }

  private void scroll() {
    stage.getViewTreeObserver().addOnScrollChangedListener(() -> note("scrolled"));
    stage.getViewTreeObserver().registerFrameCommitCallback(() -> note("committed"));
    stage.scrollBy(0, 10);
  }

  private static void drawRed(Canvas canvas) {
    canvas.drawColor(Color.RED);
  }

  private static void drawGreen(Canvas canvas) {
    canvas.drawColor(Color.GREEN);
  }

  private static void drawNode(Canvas canvas) {
    canvas.drawRenderNode(greenNode());
  }

  private static RenderNode greenNode() {
    RenderNode node = new RenderNode("green");
    node.setPosition(0, 0, 160, 160);
    drawGreen(node.beginRecording());
    node.endRecording();
    return node;
  }

  private static void drawShader(Canvas canvas) {
    Paint paint = new Paint();
    paint.setShader(new RuntimeShader("half4 main(float2 at) { return half4(0, 1, 0, 1); }"));
    canvas.drawPaint(paint);
  }

  private static RenderEffect redToGreen() {
    float[] matrix = new float[20];
    matrix[5] = matrix[18] = 1;
    return RenderEffect.createColorFilterEffect(new ColorMatrixColorFilter(matrix));
  }

  private static Bitmap green() {
    Bitmap bitmap = Bitmap.createBitmap(4, 4, Bitmap.Config.ARGB_8888);
    bitmap.eraseColor(Color.GREEN);
    return bitmap;
  }

  private static Picture greenPicture() {
    Picture picture = new Picture();
    drawGreen(picture.beginRecording(4, 4));
    return picture;
  }

  private static byte[] greenPng() {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    green().compress(Bitmap.CompressFormat.PNG, 100, png);
    return png.toByteArray();
  }

  private static Bitmap decodeToHardware() {
    BitmapFactory.Options options = new BitmapFactory.Options();
    options.inPreferredConfig = Bitmap.Config.HARDWARE;
    byte[] png = greenPng();
    return BitmapFactory.decodeByteArray(png, 0, png.length, options);
  }

  private static Bitmap decodeImage() throws Exception {
    return ImageDecoder.decodeBitmap(ImageDecoder.createSource(ByteBuffer.wrap(greenPng())));
  }

  private static Bitmap throughParcel(Bitmap bitmap) {
    Parcel parcel = Parcel.obtain();
    bitmap.writeToParcel(parcel, 0);
    parcel.setDataPosition(0);
    return Bitmap.CREATOR.createFromParcel(parcel);
  }

  private final class Sheet extends View {
    private final Consumer<Canvas> drawing;

    Sheet(Consumer<Canvas> drawing) {
      super(Drawing.this);
      this.drawing = drawing;
      setContentDescription("sheet");
    }

    @Override
    protected void onDraw(Canvas canvas) {
      drawing.accept(canvas);
    }
  }
}
