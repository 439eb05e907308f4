package example.lawful;

import android.os.Parcel;
import android.os.Parcelable;

/** Reads another type than it wrote, and its member without a class loader, as many apps do. */
@SuppressWarnings("deprecation")
public class Item implements Parcelable {
  enum Colour {
    RED
  }

  public static final Creator<Item> CREATOR =
      new Creator<Item>() {
        @Override
        public Item createFromParcel(Parcel parcel) {
          return new Item(
              parcel.readString() + ":" + parcel.readSerializable() + ":" + parcel.readInt());
        }

        @Override
        public Item[] newArray(int size) {
          return new Item[size];
        }
      };

  final String text;

  Item(String text) {
    this.text = text;
  }

  @Override
  public int describeContents() {
    return 0;
  }

  @Override
  public void writeToParcel(Parcel parcel, int flags) {
    parcel.writeString(text);
    parcel.writeSerializable(Colour.RED);
    parcel.writeFloat(Float.intBitsToFloat(7));
  }
}
