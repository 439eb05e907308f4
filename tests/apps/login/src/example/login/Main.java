package example.login;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.text.InputType;
import android.util.Patterns;
import android.view.inputmethod.EditorInfo;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;

/** Lets in anyone with a well-formed address and some password. */
public final class Main extends Activity {
  private EditText address;
  private EditText password;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    address = new EditText(this);
    address.setHint("Your e-mail");
    password = new EditText(this);
    password.setHint("Password");
    password.setInputType(InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_VARIATION_PASSWORD);
    password.setImeOptions(EditorInfo.IME_ACTION_GO);
    password.setOnEditorActionListener((view, action, key) -> logIn());
    Button logIn = new Button(this);
    logIn.setText("Log in");
    logIn.setOnClickListener(view -> logIn());

    LinearLayout column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    column.addView(address);
    column.addView(password);
    column.addView(logIn);
    setContentView(column);
  }

  private boolean logIn() {
    if (Patterns.EMAIL_ADDRESS.matcher(address.getText()).matches() && password.length() > 0) {
      startActivity(new Intent(this, Inbox.class).putExtra("secret", "" + password.getText()));
      finish();
    }
    return true;
  }
}
