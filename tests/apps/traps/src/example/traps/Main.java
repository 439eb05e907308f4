package example.traps;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.view.DragEvent;
import android.view.GestureDetector;
import android.view.Gravity;
import android.view.Menu;
import android.view.MotionEvent;
import android.view.View;
import android.widget.Button;
import android.widget.EditText;
import android.widget.FrameLayout;
import android.widget.LinearLayout;

/** Crashes if a place to avoid is reached. Each lies where some gesture would stray. */
public final class Main extends Activity {
  private LinearLayout column;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    column = new LinearLayout(this);
    column.setOrientation(LinearLayout.VERTICAL);
    addCardAroundTrap();
    addSiblingUnderTrap();
    addChipWithBin();
    addDoor();
    addFieldThatOpensVault();
    setContentView(column);
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    menu.add("Wipe everything").setOnMenuItemClickListener(item -> spring("menu"));
    return true;
  }

  private void addCardAroundTrap() {
    FrameLayout card = new FrameLayout(this);
    card.setContentDescription("Card");
    card.setOnClickListener(view -> spring("the card, which is allowed"));
    card.addView(trap("child"), new FrameLayout.LayoutParams(300, 100, Gravity.CENTER));
    column.addView(card, 700, 200);
  }

  private void addSiblingUnderTrap() {
    FrameLayout both = new FrameLayout(this);
    both.setContentDescription("Pair");
    Button under = new Button(this);
    under.setText("Under");
    both.addView(under, 700, 160);
    both.addView(trap("sibling"), new FrameLayout.LayoutParams(300, 160, Gravity.CENTER));
    column.addView(both, 700, 160);
  }

  /** The bin is there only while the chip is carried. */
  private void addChipWithBin() {
    Button chip = new Button(this);
    Button bin = trap("bin");
    bin.setVisibility(View.INVISIBLE);
    bin.setOnDragListener(
        (view, event) -> event.getAction() != DragEvent.ACTION_DROP || spring("drop"));
    chip.setText("Chip");
    chip.setOnLongClickListener(
        view -> {
          bin.setVisibility(View.VISIBLE);
          return view.startDragAndDrop(null, new View.DragShadowBuilder(view), null, 0);
        });
    column.addView(chip, 700, 100);
    column.addView(bin, 700, 400);
  }

  private void addDoor() {
    GestureDetector detector =
        new GestureDetector(
            this,
            new GestureDetector.SimpleOnGestureListener() {
              @Override
              public boolean onSingleTapUp(MotionEvent event) {
                openVault();
                return true;
              }

              @Override
              public boolean onDoubleTap(MotionEvent event) {
                setTitle("Knocked");
                return true;
              }
            });
    View door = new View(this);
    door.setOnTouchListener((view, event) -> detector.onTouchEvent(event) || true);
    column.addView(door, 700, 200);
  }

  private void addFieldThatOpensVault() {
    EditText search = new EditText(this);
    search.setFocusable(false);
    search.setOnClickListener(view -> openVault());
    column.addView(search, 700, 100);
  }

  private void openVault() {
    startActivity(new Intent(this, Vault.class));
  }

  private Button trap(String name) {
    Button trap = new Button(this);
    trap.setText("Wipe everything");
    trap.setOnTouchListener((view, event) -> spring(name));
    return trap;
  }

  private static boolean spring(String what) {
    throw new IllegalStateException(what);
  }

  /** Takes any touch, key or text amiss. */
  public static final class Vault extends Activity {
    @Override
    protected void onCreate(Bundle saved) {
      super.onCreate(saved);
      EditText field = new EditText(this);
      field.setFilters(new android.text.InputFilter[] {(a, b, c, d, e, f) -> "" + spring("typed")});
      setContentView(field);
      field.requestFocus();
    }

    @Override
    public void onUserInteraction() {
      spring("vault");
    }

    @Override
    @SuppressWarnings("deprecation")
    public void onBackPressed() {
      spring("back");
    }
  }
}
