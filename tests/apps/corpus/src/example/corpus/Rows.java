package example.corpus;

import android.app.Activity;
import android.view.ViewGroup;
import android.widget.TextView;
import androidx.recyclerview.widget.LinearLayoutManager;
import androidx.recyclerview.widget.RecyclerView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows of text. */
class Rows extends RecyclerView.Adapter<RecyclerView.ViewHolder> {
  final List<String> items;

  Rows(String... labels) {
    items = new ArrayList<>(Arrays.asList(labels));
  }

  static Rows ofFruit() {
    return new Rows("Apple", "Banana", "Cherry", "Date", "Elderberry");
  }

  RecyclerView show(Activity activity) {
    RecyclerView list = new RecyclerView(activity);
    list.setLayoutManager(new LinearLayoutManager(activity));
    list.setAdapter(this);
    activity.setContentView(list);
    return list;
  }

  String labelAt(int position) {
    return items.get(position);
  }

  @Override
  public RecyclerView.ViewHolder onCreateViewHolder(ViewGroup parent, int type) {
    TextView row = new TextView(parent.getContext());
    row.setPadding(48, 48, 48, 48);
    row.setLayoutParams(
        new RecyclerView.LayoutParams(
            ViewGroup.LayoutParams.MATCH_PARENT, ViewGroup.LayoutParams.WRAP_CONTENT));
    return new RecyclerView.ViewHolder(row) {};
  }

  @Override
  public void onBindViewHolder(RecyclerView.ViewHolder holder, int position) {
    ((TextView) holder.itemView).setText(labelAt(position));
  }

  @Override
  public int getItemCount() {
    return items.size();
  }
}
