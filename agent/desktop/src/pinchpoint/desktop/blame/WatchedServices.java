package pinchpoint.desktop.blame;

import android.content.pm.ParceledListSlice;
import android.os.Binder;
import android.os.IBinder;
import android.os.IInterface;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import pinchpoint.desktop.platform.BinderCall;

/** Most of Robolectric's system services answer null to everything. */
public final class WatchedServices {
  private static final Pattern NULL_ON_A_PHONE_TOO =
      Pattern.compile(
          "get(Conversation)?NotificationChannel(Group)?|getPendingJob|getNextAlarmClock"
              + "|getPassword|getUserData|peekAuthToken");

  private WatchedServices() {}

  /** The same service, with each null that it returns marked. */
  public static IBinder watch(IBinder binder) {
    if (!(binder instanceof Binder local)) {
      return binder;
    }
    String descriptor = local.getInterfaceDescriptor();
    IInterface service = local.queryLocalInterface(descriptor);
    if (service == null || !Proxy.isProxyClass(service.getClass())) {
      return binder;
    }
    Object proxy =
        BinderCall.intercept(
            service.getClass().getInterfaces()[0],
            call -> {
              Object answer = call.on(service);
              // An empty list is what a phone with nothing to report would give.
              Class<?> type = call.method().getReturnType();
              if (answer == null && type == List.class) {
                return new ArrayList<>();
              } else if (answer == null && type == Map.class) {
                return new HashMap<>();
              } else if (answer == null && type == ParceledListSlice.class) {
                return ParceledListSlice.emptyList();
              } else if (answer == null && type.isArray() && type != byte[].class) {
                return Marks.ifNothing(Array.newInstance(type.getComponentType(), 0));
              } else if (answer == null
                  && type != void.class
                  && !NULL_ON_A_PHONE_TOO.matcher(call.name()).matches()) {
                Marks.nothing();
              }
              return answer;
            });
    Binder watched = new Binder();
    watched.attachInterface((IInterface) proxy, descriptor);
    return watched;
  }
}
