package example.jetpack;

import android.content.Context;
import android.view.View;
import android.view.ViewGroup;
import androidx.recyclerview.widget.LinearLayoutManager;
import androidx.recyclerview.widget.RecyclerView;

/** Without rows, R8 would remove most of the code that handles them. */
final class Rows extends RecyclerView.Adapter<RecyclerView.ViewHolder> {
  static RecyclerView list(Context context) {
    RecyclerView list = new RecyclerView(context);
    list.setLayoutManager(new LinearLayoutManager(context));
    list.setAdapter(new Rows());
    return list;
  }

  @Override
  public RecyclerView.ViewHolder onCreateViewHolder(ViewGroup parent, int type) {
    return new RecyclerView.ViewHolder(new View(parent.getContext())) {};
  }

  @Override
  public void onBindViewHolder(RecyclerView.ViewHolder row, int position) {}

  @Override
  public int getItemCount() {
    return 20;
  }
}
