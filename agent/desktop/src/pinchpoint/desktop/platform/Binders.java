package pinchpoint.desktop.platform;

import android.content.pm.ParceledListSlice;
import android.os.Binder;
import android.os.IInterface;
import android.os.Parcel;
import android.os.Parcelable;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a service needs to hand objects to the app, on every API level. */
public final class Binders {
  private Binders() {}

  /** An object of this binder interface that can be sent in a parcel. */
  public static <T extends IInterface> T local(Class<T> service, BinderCall.Answer answer) {
    Binder binder = new Binder();
    T served =
        BinderCall.intercept(
            service, call -> call.name().equals("asBinder") ? binder : answer.to(call));
    binder.attachInterface(served, service.getName());
    return served;
  }

  /** The list in the form that the call returns. */
  public static <T extends Parcelable> Object listFor(BinderCall call, List<T> items) {
    List<T> own = new ArrayList<>(items);
    return call.method().getReturnType() == List.class ? own : new ParceledListSlice<>(own);
  }

  @SuppressWarnings("unchecked") // The interfaces declare raw slices.
  public static <T extends Parcelable> List<T> listIn(BinderCall call) {
    return call.first(ParceledListSlice.class).getList();
  }

  /** So that the app and the service do not share an object. */
  public static <T extends Parcelable> T copy(T original, Parcelable.Creator<T> creator) {
    if (original == null) {
      return null;
    }
    Parcel parcel = Parcel.obtain();
    original.writeToParcel(parcel, 0);
    parcel.setDataPosition(0);
    T copy = creator.createFromParcel(parcel);
    parcel.recycle();
    return copy;
  }

  /** Calls the longest constructor, with arguments as for {@link ApiLevel#call}. */
  public static <T> T construct(Class<T> type, Object... offered) {
    Constructor<?> longest =
        Stream.of(type.getDeclaredConstructors())
            .filter(each -> !each.isSynthetic())
            .max(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow();
    List<Object> left = new ArrayList<>(Arrays.asList(offered));
    Object[] arguments =
        Stream.of(longest.getParameterTypes()).map(each -> ApiLevel.take(each, left)).toArray();
    try {
      longest.setAccessible(true);
      return type.cast(longest.newInstance(arguments));
    } catch (ReflectiveOperationException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
