package example.corpus;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.Arrays;

/** Two items both navigate, and the second starts from a screen that has been left. */
public final class TwoDestinations extends Activity {
  private String current;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    showList();
  }

  @Override
  @SuppressWarnings("deprecation")
  public void onBackPressed() {
    if (current.equals("list")) {
      super.onBackPressed();
    } else {
      showList();
    }
  }

  private void showList() {
    current = "list";
    LinearLayout plants = new LinearLayout(this);
    plants.setOrientation(LinearLayout.VERTICAL);
    for (String name : Arrays.asList("Fern", "Moss", "Ivy")) {
      Button plant = new Button(this);
      plant.setText(name);
      plant.setOnClickListener(view -> openDetail(name));
      plants.addView(plant);
    }
    setContentView(plants);
  }

  private void openDetail(String name) {
    if (!current.equals("list")) {
      if (Twin.FIXED) {
        return;
      }
      throw new IllegalArgumentException("no action leads from " + current + " to " + name);
    }
    current = name;
    TextView detail = new TextView(this);
    detail.setText(name);
    // As a fragment transaction would be.
    getWindow().getDecorView().post(() -> setContentView(detail));
  }
}
