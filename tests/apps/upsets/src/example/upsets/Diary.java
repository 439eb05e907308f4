package example.upsets;

import android.content.Intent;
import android.content.res.Configuration;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;

/** Shows what it has been through. It has no fault. */
@SuppressWarnings("deprecation")
public final class Diary extends Page {
  private static int created;

  /** Its class is private, as that of many a view's saved state is. */
  private static final class Mark implements Parcelable {
    public static final Creator<Mark> CREATOR =
        new Creator<Mark>() {
          @Override
          public Mark createFromParcel(Parcel parcel) {
            return new Mark();
          }

          @Override
          public Mark[] newArray(int size) {
            return new Mark[size];
          }
        };

    @Override
    public int describeContents() {
      return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {}
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putParcelable("mark", new Mark());
  }

  @Override
  void build(Bundle saved) {
    Configuration now = getResources().getConfiguration();
    boolean dark =
        (now.uiMode & Configuration.UI_MODE_NIGHT_MASK) == Configuration.UI_MODE_NIGHT_YES;
    card(
        String.format(
            "depth=%d created=%d saved=%b dark=%b font=%.1f wide=%b",
            getIntent().getIntExtra("depth", 0),
            ++created,
            saved != null && saved.getParcelable("mark") instanceof Mark,
            dark,
            now.fontScale,
            now.smallestScreenWidthDp > 500));
    button("Deeper", () -> startActivity(new Intent(this, Diary.class).putExtra("depth", 1)));
  }
}
