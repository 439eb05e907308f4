package pinchpoint.desktop.blame;

import android.os.Binder;
import android.os.IBinder;
import android.os.IInterface;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import pinchpoint.desktop.platform.BinderCall;

/** Most of Robolectric's system services answer null to everything. */
public final class WatchedServices {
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
              } else if (answer == null && type != void.class) {
                Marks.nothing();
              }
              return answer;
            });
    Binder watched = new Binder();
    watched.attachInterface((IInterface) proxy, descriptor);
    return watched;
  }
}
