package example.verdicts;

import android.webkit.WebView;

/** An app that is all web page. */
public class Web extends Page {
  @Override
  void build() {
    setContentView(new WebView(this));
  }
}
