package pinchpoint.desktop.shadows;

import android.media.MediaPlayer;
import java.util.EnumSet;
import java.util.Set;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowMediaPlayer;

/** A player that is asked to play, pause, stop or seek in the wrong state reports an error. */
@Implements(MediaPlayer.class)
public class MediaPlayerShadow extends ShadowMediaPlayer {
  private static final int INVALID_OPERATION = -38;
  private static final Set<State> READY =
      EnumSet.of(State.PREPARED, State.STARTED, State.PAUSED, State.PLAYBACK_COMPLETED);

  @Override
  @Implementation
  protected void start() {
    if (getState() != State.STARTED && allows(isReady())) {
      super.start();
    }
  }

  @Override
  @Implementation
  protected void _pause() {
    if (allows(isReady() && getState() != State.PREPARED) && getState() == State.STARTED) {
      super._pause();
    }
  }

  @Override
  @Implementation
  protected void _stop() {
    if (allows(isReady() || getState() == State.STOPPED)) {
      super._stop();
    }
  }

  @Override
  @Implementation
  protected void seekTo(long positionMs, int mode) {
    if (allows(isReady())) {
      super.seekTo(positionMs, mode);
    }
  }

  @Override
  @Implementation
  protected int getDuration() {
    return allows(isReady() || getState() == State.STOPPED) ? super.getDuration() : 0;
  }

  private boolean isReady() {
    return READY.contains(getState()) && getMediaInfo() != null;
  }

  /** An idle player is let off, as is one that has reported its error already. */
  private boolean allows(boolean isInOrder) {
    if (!isInOrder && getState() != State.IDLE && getState() != State.ERROR) {
      setState(State.ERROR);
      postEvent((player, shadow) -> invokeErrorListener(INVALID_OPERATION, 0));
    }
    return isInOrder;
  }
}
