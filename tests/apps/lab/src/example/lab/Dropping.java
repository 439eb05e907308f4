package example.lab;

import android.content.ClipData;
import android.view.DragEvent;
import android.view.View;

public final class Dropping extends Page {
  @Override
  void build() {
    button("Card", null)
        .setOnLongClickListener(
            card ->
                card.startDragAndDrop(
                    ClipData.newPlainText("card", "ace"),
                    new View.DragShadowBuilder(card),
                    null,
                    0));
    View table = new View(this);
    table.setId(android.R.id.custom);
    table.setOnDragListener(
        (view, event) -> {
          if (event.getAction() == DragEvent.ACTION_DROP) {
            note("dropped:" + event.getClipData().getItemAt(0).getText());
          }
          return true;
        });
    fillWith(table);
  }
}
