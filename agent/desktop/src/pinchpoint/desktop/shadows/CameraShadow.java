package pinchpoint.desktop.shadows;

import android.hardware.Camera;
import android.os.Handler;
import android.os.Looper;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowCamera;
import pinchpoint.desktop.phone.SampleImage;

/** Looks at a grey wall. Its preview stops after a few frames, so that the app can settle. */
@Implements(Camera.class)
@SuppressWarnings("deprecation") // Apps still use the first camera API.
public class CameraShadow extends ShadowCamera {
  private static final int FRAMES = 3;
  private static final int FRAME_MS = 33;

  @RealObject private Camera camera;
  private final Handler events =
      new Handler(Objects.requireNonNullElse(Looper.myLooper(), Looper.getMainLooper()));
  private final Queue<byte[]> buffers = new ArrayDeque<>();
  private Camera.PreviewCallback listener;
  private boolean needsBuffer;
  private int framesLeft;
  private int delivered;

  @Override
  @Implementation
  protected void startPreview() {
    super.startPreview();
    listen(listener, needsBuffer, FRAMES);
  }

  @Override
  @Implementation
  protected void setPreviewCallback(Camera.PreviewCallback callback) {
    listen(callback, false, FRAMES);
  }

  @Override
  @Implementation
  protected void setOneShotPreviewCallback(Camera.PreviewCallback callback) {
    Camera.PreviewCallback once =
        (frame, source) -> {
          listener = null;
          callback.onPreviewFrame(frame, source);
        };
    listen(callback == null ? null : once, false, 1);
  }

  @Override
  @Implementation
  protected void setPreviewCallbackWithBuffer(Camera.PreviewCallback callback) {
    listen(callback, true, FRAMES);
  }

  @Override
  @Implementation
  protected synchronized void addCallbackBuffer(byte[] buffer) {
    buffers.add(buffer);
    events.postDelayed(this::deliverFrame, FRAME_MS);
  }

  @Override
  @Implementation
  protected void autoFocus(Camera.AutoFocusCallback callback) {
    if (callback != null) {
      later(() -> callback.onAutoFocus(true, camera));
    }
  }

  @Override
  @Implementation
  protected void takePicture(
      Camera.ShutterCallback shutter, Camera.PictureCallback raw, Camera.PictureCallback jpeg) {
    takePicture(shutter, raw, null, jpeg);
  }

  @Implementation
  protected void takePicture(
      Camera.ShutterCallback shutter,
      Camera.PictureCallback raw,
      Camera.PictureCallback postview,
      Camera.PictureCallback jpeg) {
    if (shutter != null) {
      later(shutter::onShutter);
    }
    if (jpeg != null) {
      later(() -> jpeg.onPictureTaken(SampleImage.jpeg(), camera));
    }
  }

  private synchronized void listen(
      Camera.PreviewCallback callback, boolean withBuffer, int frames) {
    // A scanner asks for one frame after another until it sees something, which it never will.
    framesLeft = frames == 1 && delivered >= FRAMES ? 0 : frames;
    listener = callback;
    needsBuffer = withBuffer;
    events.postDelayed(this::deliverFrame, FRAME_MS);
  }

  private void deliverFrame() {
    Camera.PreviewCallback callback;
    byte[] frame;
    synchronized (this) {
      callback = listener;
      if (callback == null || framesLeft == 0 || !isPreviewing() || isReleased()) {
        return;
      }
      Camera.Size size = getParameters().getPreviewSize();
      frame = needsBuffer ? buffers.poll() : new byte[size.width * size.height * 3 / 2];
      if (frame == null) {
        return;
      }
      framesLeft--;
      delivered++;
    }
    Arrays.fill(frame, (byte) 0x80);
    callback.onPreviewFrame(frame, camera);
    events.postDelayed(this::deliverFrame, FRAME_MS);
  }

  private void later(Runnable event) {
    events.postDelayed(
        () -> {
          if (!isReleased()) {
            event.run();
          }
        },
        FRAME_MS);
  }
}
