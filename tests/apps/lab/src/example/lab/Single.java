package example.lab;

import android.content.Intent;

public final class Single extends Page {
  @Override
  void build() {
    button("Pick", view -> startActivity(new Intent().setClassName(this, "example.lab.Shortcut")));
  }

  @Override
  protected void onNewIntent(Intent intent) {
    note("again");
  }
}
