package example.shapes.builtin;

import android.app.Activity;
import android.os.Bundle;
import android.widget.AbsListView;
import android.widget.ListView;
import android.widget.SeekBar;
import example.shapes.R;

// gestures: long_click drag
/** Registers a context menu and a slider's listener on stock views. */
public final class StockViews extends Activity implements SeekBar.OnSeekBarChangeListener {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.stock);
    registerForContextMenu(findViewById(R.id.label));
    this.<SeekBar>findViewById(R.id.slider).setOnSeekBarChangeListener(this);
    this.<ListView>findViewById(R.id.rows).setChoiceMode(AbsListView.CHOICE_MODE_SINGLE);
  }

  @Override
  public void onProgressChanged(SeekBar slider, int progress, boolean fromUser) {
    setTitle("at " + progress);
  }

  @Override
  public void onStartTrackingTouch(SeekBar slider) {}

  @Override
  public void onStopTrackingTouch(SeekBar slider) {}
}
