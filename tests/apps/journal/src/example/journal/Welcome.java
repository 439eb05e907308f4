package example.journal;

import android.content.Intent;
import android.os.Bundle;
import android.text.InputFilter;
import android.text.InputType;
import android.widget.CheckBox;
import android.widget.EditText;
import android.widget.RadioButton;
import android.widget.RadioGroup;
import android.widget.TextView;
import android.widget.Toast;

/** One hurdle after another, each of which no single touch gets past. */
public final class Welcome extends Page {
  private static final String[] TIPS = {"Write", "Read", "Sort", "Keep", "Share"};
  private static final int PASSWORD =
      InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_VARIATION_PASSWORD;

  private int tip;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    clear();
    TextView words = label(TIPS[0]);
    button(
        "Next",
        () -> {
          if (++tip < TIPS.length) {
            words.setText(TIPS[tip]);
          } else {
            askForConsent();
          }
        });
  }

  private void askForConsent() {
    clear();
    CheckBox terms = add(new CheckBox(this));
    terms.setText("I have read the terms");
    RadioGroup plans = add(new RadioGroup(this));
    for (String name : new String[] {"Daily", "Weekly"}) {
      RadioButton plan = new RadioButton(this);
      plan.setText(name);
      plans.addView(plan);
    }
    button(
        "Accept",
        () -> {
          if (terms.isChecked() && plans.getCheckedRadioButtonId() != -1) {
            askForAccount();
          }
        });
  }

  private void askForAccount() {
    clear();
    EditText name = field("Name", InputType.TYPE_CLASS_TEXT);
    EditText age = field("Years", InputType.TYPE_CLASS_NUMBER);
    EditText password = field("Password", PASSWORD);
    EditText again = field("Once more", PASSWORD);
    TextView complaint = label("");
    button(
        "Continue",
        () -> {
          complaint.setText("");
          if (!name.getText().toString().matches("[a-z]+")) {
            name.setError("Use letters only");
          } else if (!age.getText().toString().matches("1[89]|[2-9]\\d")) {
            Toast.makeText(this, "Years must be between 18 and 99", Toast.LENGTH_SHORT).show();
          } else if (password.length() < 14) {
            complaint.setText("The password needs at least 14 characters");
          } else if (password.getText().toString().contentEquals(again.getText())) {
            askForCode();
          }
        });
  }

  private void askForCode() {
    clear();
    label("Your code is 7305");
    EditText[] boxes = new EditText[4];
    for (int i = 0; i < boxes.length; i++) {
      boxes[i] = field("", InputType.TYPE_CLASS_NUMBER);
      boxes[i].setFilters(new InputFilter[] {new InputFilter.LengthFilter(1)});
    }
    button(
        "Verify",
        () -> {
          StringBuilder code = new StringBuilder();
          for (EditText each : boxes) {
            code.append(each.getText());
          }
          if ("7305".contentEquals(code)) {
            stored().edit().putBoolean("welcomed", true).apply();
            startActivity(new Intent(this, Main.class));
            finish();
          }
        });
  }
}
