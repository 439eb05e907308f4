package example.phone;

import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.SurfaceTexture;
import android.opengl.GLSurfaceView;
import android.os.Bundle;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.TextureView;
import android.webkit.WebView;
import android.webkit.WebViewClient;

/** Views whose content does not come from onDraw. */
public class Surfaces extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    button("Surface", this::addSurface);
    button("Texture", this::addTexture);
    button("Web", this::addWeb);
    button("GL", this::addGl);
  }

  private void addSurface() {
    SurfaceView view = new SurfaceView(this);
    view.getHolder().addCallback(new Game());
    add(view, 300);
  }

  private void addTexture() {
    TextureView view = new TextureView(this);
    view.setSurfaceTextureListener(
        new TextureView.SurfaceTextureListener() {
          @Override
          public void onSurfaceTextureAvailable(SurfaceTexture texture, int width, int height) {
            note("available:" + height);
            Canvas canvas = view.lockCanvas();
            canvas.drawColor(Color.BLUE);
            view.unlockCanvasAndPost(canvas);
          }

          @Override
          public void onSurfaceTextureSizeChanged(SurfaceTexture texture, int width, int height) {}

          @Override
          public boolean onSurfaceTextureDestroyed(SurfaceTexture texture) {
            return true;
          }

          @Override
          public void onSurfaceTextureUpdated(SurfaceTexture texture) {}
        });
    add(view, 300);
  }

  private void addWeb() {
    WebView view = new WebView(this);
    view.getSettings().setJavaScriptEnabled(true);
    view.setWebViewClient(
        new WebViewClient() {
          @Override
          public void onPageFinished(WebView page, String url) {
            note("loaded");
          }
        });
    view.loadUrl("about:blank");
    add(view, 300);
  }

  private void addGl() {
    GLSurfaceView view = new GLSurfaceView(this);
    view.setRenderer(null);
    view.setOnClickListener(
        clicked -> {
          view.requestRender();
          note("clicked");
        });
    add(view, 300);
  }

  /** The usual loop: it draws as fast as it may, and is joined when the surface goes. */
  private static final class Game implements SurfaceHolder.Callback {
    private volatile boolean running;
    private Thread loop;

    @Override
    public void surfaceCreated(SurfaceHolder holder) {
      note("created");
      running = true;
      loop =
          new Thread(
              () -> {
                while (running) {
                  Canvas canvas = holder.lockCanvas();
                  canvas.drawColor(Color.RED);
                  holder.unlockCanvasAndPost(canvas);
                }
              });
      loop.start();
    }

    @Override
    public void surfaceChanged(SurfaceHolder holder, int format, int width, int height) {
      note("changed:" + height);
    }

    @Override
    public void surfaceDestroyed(SurfaceHolder holder) {
      running = false;
      attempt(loop::join);
      note("destroyed");
    }
  }
}
