package pinchpoint.desktop.shadows;

import android.content.Context;
import android.content.res.AssetFileDescriptor;
import android.media.SoundPool;
import android.os.Handler;
import android.os.Looper;
import java.io.File;
import java.io.FileDescriptor;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowSoundPool;

/** Tells the app that each sound has loaded. Robolectric waits for a test to say so. */
@Implements(SoundPool.class)
public class SoundPoolShadow extends ShadowSoundPool {
  @RealObject private SoundPool pool;
  private final AtomicInteger sounds = new AtomicInteger();
  private volatile SoundPool.OnLoadCompleteListener listener;

  @Override
  @Implementation
  protected void setOnLoadCompleteListener(SoundPool.OnLoadCompleteListener listener) {
    this.listener = listener;
  }

  @Override
  @Implementation
  protected int load(String path, int priority) {
    return new File(path).isFile() ? load() : 0;
  }

  @Override
  @Implementation
  protected int load(Context context, int resource, int priority) {
    context.getResources().getResourceName(resource);
    return load();
  }

  @Implementation
  protected int load(AssetFileDescriptor file, int priority) {
    return load();
  }

  @Implementation
  protected int load(FileDescriptor file, long offset, long length, int priority) {
    return load();
  }

  private int load() {
    int id = sounds.incrementAndGet();
    new Handler(Looper.getMainLooper())
        .post(
            () ->
                Optional.ofNullable(listener).ifPresent(each -> each.onLoadComplete(pool, id, 0)));
    return id;
  }
}
