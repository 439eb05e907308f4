package pinchpoint.desktop.services;

import android.accounts.AbstractAccountAuthenticator;
import android.accounts.AccountAuthenticatorResponse;
import android.accounts.AccountManager;
import android.accounts.AuthenticatorDescription;
import android.accounts.IAccountAuthenticatorResponse;
import android.accounts.IAccountManagerResponse;
import android.accounts.NetworkErrorException;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.ServiceConnection;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.content.res.XmlResourceParser;
import android.os.Bundle;
import android.os.IBinder;
import android.os.RemoteException;
import com.android.internal.os.BackgroundThread;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.util.ReflectionHelpers;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;

/** The app's account authenticators. The phone has no others. */
final class Authenticators {
  interface Request {
    /** The result, or null if it will be sent to the response later. */
    Bundle ask(AbstractAccountAuthenticator authenticator, AccountAuthenticatorResponse response)
        throws NetworkErrorException;
  }

  private static final String ANDROID = "http://schemas.android.com/apk/res/android";

  private Authenticators() {}

  static Map<AuthenticatorDescription, ComponentName> declared() {
    PackageManager packages = app().getPackageManager();
    Map<AuthenticatorDescription, ComponentName> all = new LinkedHashMap<>();
    for (ResolveInfo each :
        packages.queryIntentServices(
            new Intent(AccountManager.ACTION_AUTHENTICATOR_INTENT), PackageManager.GET_META_DATA)) {
      try (XmlResourceParser xml =
          each.serviceInfo.loadXmlMetaData(packages, AccountManager.AUTHENTICATOR_META_DATA_NAME)) {
        while (xml.next() == XmlPullParser.START_DOCUMENT) {}
        int reference = xml.getAttributeResourceValue(ANDROID, "accountType", 0);
        String type =
            reference != 0
                ? app().getString(reference)
                : xml.getAttributeValue(ANDROID, "accountType");
        all.put(
            new AuthenticatorDescription(
                type,
                app().getPackageName(),
                xml.getAttributeResourceValue(ANDROID, "label", 0),
                xml.getAttributeResourceValue(ANDROID, "icon", 0),
                0,
                0),
            each.serviceInfo.getComponentName());
      } catch (IOException | XmlPullParserException | RuntimeException malformed) {
        // A phone logs this, and goes on without the authenticator.
      }
    }
    return all;
  }

  /** Null if the app has none for this type. */
  static ComponentName serviceOf(String type) {
    return type == null ? null : declared().get(AuthenticatorDescription.newKey(type));
  }

  /** Asks the authenticator off the main thread. {@code onResult} sees each result first. */
  static void ask(
      String type, IAccountManagerResponse caller, Request request, Consumer<Bundle> onResult)
      throws RemoteException {
    ComponentName service = serviceOf(type);
    if (service == null) {
      caller.onError(AccountManager.ERROR_CODE_REMOTE_EXCEPTION, "bind failure");
      return;
    }
    AccountAuthenticatorResponse response =
        new AccountAuthenticatorResponse(
            Binders.local(
                IAccountAuthenticatorResponse.class, call -> relay(call, caller, onResult)));
    app()
        .bindService(
            new Intent(AccountManager.ACTION_AUTHENTICATOR_INTENT).setComponent(service),
            new ServiceConnection() {
              @Override
              public void onServiceConnected(ComponentName name, IBinder binder) {
                BackgroundThread.getHandler()
                    .post(
                        () -> {
                          run(request, binder, response);
                          app().unbindService(this);
                        });
              }

              @Override
              public void onServiceDisconnected(ComponentName name) {}
            },
            Context.BIND_AUTO_CREATE);
  }

  /** The binder itself would ask the caller for a permission that only the system has. */
  private static void run(Request request, IBinder binder, AccountAuthenticatorResponse response) {
    try {
      Bundle result = request.ask(ReflectionHelpers.getField(binder, "this$0"), response);
      if (result != null) {
        response.onResult(result);
      }
    } catch (NetworkErrorException offline) {
      response.onError(AccountManager.ERROR_CODE_NETWORK_ERROR, offline.getMessage());
    } catch (RuntimeException caughtByAndroid) {
      response.onError(AccountManager.ERROR_CODE_REMOTE_EXCEPTION, caughtByAndroid.toString());
    }
  }

  private static Object relay(
      BinderCall call, IAccountManagerResponse caller, Consumer<Bundle> onResult)
      throws RemoteException {
    if (call.name().equals("onResult")) {
      Optional.ofNullable(call.first(Bundle.class)).ifPresent(onResult);
      caller.onResult(call.first(Bundle.class));
    } else if (call.name().equals("onError")) {
      caller.onError(call.firstInt(), call.first(String.class));
    }
    return null;
  }

  private static Context app() {
    return RuntimeEnvironment.getApplication();
  }
}
