package example.lab;

import android.content.Intent;

public final class Picker extends Page {
  @Override
  void build() {
    Home.LIFECYCLE.append("Picker.create,");
    button(
        "Red",
        view -> {
          setResult(RESULT_OK, new Intent().putExtra("colour", "red"));
          finish();
        });
    button("Single", view -> startActivity(new Intent(this, Single.class)));
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    Home.LIFECYCLE.append("Picker.destroy,");
  }
}
