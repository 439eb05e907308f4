package pinchpoint.desktop.surfaces;

import android.widget.VideoView;
import org.robolectric.annotation.Implements;

/** Replaces Robolectric's recorder of calls, so that the real class runs on our surface. */
@Implements(VideoView.class)
public class VideoViewShadow extends SurfaceViewShadow {}
