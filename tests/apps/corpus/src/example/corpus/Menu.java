package example.corpus;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;

/** Opens each bug's screen. */
public final class Menu extends Activity {
  private static final Class<?>[] SCREENS = {
    TwoDestinations.class,
    HistoryById.class,
    PickyPager.class,
    LostSecondFinger.class,
    MissingPointer.class,
    PinchInPager.class,
    ZeroSpan.class,
    LateImage.class,
    FlingFromChild.class,
    EmptyList.class,
    StalePosition.class,
    DetachedRow.class,
    PastLastRow.class,
    PastFooter.class
  };

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    LinearLayout buttons = new LinearLayout(this);
    buttons.setOrientation(LinearLayout.VERTICAL);
    for (Class<?> screen : SCREENS) {
      Button open = new Button(this);
      open.setText(screen.getSimpleName());
      open.setOnClickListener(view -> startActivity(new Intent(this, screen)));
      buttons.addView(open);
    }
    setContentView(buttons);
  }
}
