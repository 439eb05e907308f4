package pinchpoint.desktop.services;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.accounts.AuthenticatorDescription;
import android.accounts.IAccountManagerResponse;
import android.content.Intent;
import android.os.Bundle;
import android.os.Process;
import android.os.RemoteException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.Lasting;

/** The account service. The phone has no accounts but those that the app adds. */
final class Accounts {
  private static final String PASSWORD = "password";
  private static final String TOKEN = "token ";
  private static final String DATA = "data ";

  /** Each account's password, tokens and user data, the last two under their prefixes. */
  private final Map<Account, Map<String, String>> accounts = new LinkedHashMap<>();

  Accounts() {
    Lasting.keep("accounts", this::saved)
        .ifPresent(
            all ->
                all.forEach((id, data) -> accounts.put(new Account(id.get(0), id.get(1)), data)));
  }

  private synchronized Map<List<String>, Map<String, String>> saved() {
    Map<List<String>, Map<String, String>> all = new LinkedHashMap<>();
    accounts.forEach((account, data) -> all.put(List.of(account.name, account.type), data));
    return all;
  }

  Calls calls() {
    Calls.Action remove =
        call ->
            call.first(IAccountManagerResponse.class)
                .onResult(yesOrNo(remove(call.first(Account.class))));
    BinderCall.Answer list = call -> ofType(call.first(String.class));
    return new Calls()
        .answer(
            "getAuthenticatorTypes",
            call -> Authenticators.declared().keySet().toArray(AuthenticatorDescription[]::new))
        .answer("getAccounts", list)
        .answer("getAccountsAsUser", list)
        .answer("getAccountsByTypeForPackage", list)
        .accept("getAccountsByFeatures", this::sendAccounts)
        .answer("addAccountExplicitly", this::add)
        .answer("addAccountExplicitlyWithVisibility", this::add)
        .answer("removeAccountExplicitly", call -> remove(call.first(Account.class)))
        .accept("removeAccount", remove)
        .accept("removeAccountAsUser", remove)
        .accept("renameAccount", this::rename)
        .answer("getPassword", call -> get(call, PASSWORD))
        .accept("setPassword", call -> set(call, PASSWORD, call.first(String.class)))
        .accept("clearPassword", call -> set(call, PASSWORD, null))
        .answer("getUserData", call -> get(call, DATA + call.first(String.class)))
        .accept(
            "setUserData",
            call -> set(call, DATA + call.first(String.class), (String) call.after(String.class)))
        .answer("peekAuthToken", call -> get(call, TOKEN + call.first(String.class)))
        .accept(
            "setAuthToken",
            call -> set(call, TOKEN + call.first(String.class), (String) call.after(String.class)))
        .accept("invalidateAuthToken", call -> forgetToken((String) call.after(String.class)))
        .answer("setAccountVisibility", call -> true)
        .answer("getAccountVisibility", call -> AccountManager.VISIBILITY_VISIBLE)
        .include(authenticatorCalls());
  }

  private Calls authenticatorCalls() {
    return new Calls()
        .accept(
            "addAccount",
            call ->
                ask(
                    call,
                    call.first(String.class),
                    (owner, response) ->
                        owner.addAccount(
                            response,
                            call.first(String.class),
                            (String) call.after(String.class),
                            call.first(String[].class),
                            call.first(Bundle.class))))
        .accept(
            "updateCredentials",
            call ->
                ask(
                    call,
                    typeOf(call),
                    (owner, response) ->
                        owner.updateCredentials(
                            response,
                            call.first(Account.class),
                            call.first(String.class),
                            call.first(Bundle.class))))
        .accept(
            "confirmCredentialsAsUser",
            call ->
                ask(
                    call,
                    typeOf(call),
                    (owner, response) ->
                        owner.confirmCredentials(
                            response, call.first(Account.class), call.first(Bundle.class))))
        .accept(
            "hasFeatures",
            call ->
                ask(
                    call,
                    typeOf(call),
                    (owner, response) ->
                        owner.hasFeatures(
                            response, call.first(Account.class), call.first(String[].class))))
        .accept("getAuthToken", this::sendToken);
  }

  private void sendToken(BinderCall call) throws RemoteException {
    String key = TOKEN + call.first(String.class);
    IAccountManagerResponse caller = call.first(IAccountManagerResponse.class);
    String kept = get(call, key);
    if (kept != null) {
      Bundle result = describe(call.first(Account.class));
      result.putString(AccountManager.KEY_AUTHTOKEN, kept);
      caller.onResult(result);
    } else {
      Authenticators.ask(
          typeOf(call),
          caller,
          (owner, response) ->
              owner.getAuthToken(
                  response,
                  call.first(Account.class),
                  call.first(String.class),
                  call.first(Bundle.class)),
          result -> set(call, key, result.getString(AccountManager.KEY_AUTHTOKEN)));
    }
  }

  private void sendAccounts(BinderCall call) throws RemoteException {
    Bundle result = new Bundle();
    result.putParcelableArray(AccountManager.KEY_ACCOUNTS, ofType(call.first(String.class)));
    call.first(IAccountManagerResponse.class).onResult(result);
  }

  private synchronized Account[] ofType(String type) {
    return accounts.keySet().stream()
        .filter(each -> type == null || each.type.equals(type))
        .toArray(Account[]::new);
  }

  private synchronized boolean add(BinderCall call) {
    if (Authenticators.serviceOf(typeOf(call)) == null) {
      throw new SecurityException(
          "uid " + Process.myUid() + " cannot explicitly add accounts of type: " + typeOf(call));
    }
    if (accounts.putIfAbsent(call.first(Account.class), new HashMap<>()) != null) {
      return false;
    }
    set(call, PASSWORD, call.first(String.class));
    Bundle data = Objects.requireNonNullElse(call.first(Bundle.class), Bundle.EMPTY);
    data.keySet().forEach(key -> set(call, DATA + key, data.getString(key)));
    announce();
    return true;
  }

  private synchronized boolean remove(Account account) {
    boolean wasThere = accounts.remove(account) != null;
    announce();
    return wasThere;
  }

  private synchronized void rename(BinderCall call) throws RemoteException {
    Account renamed = new Account(call.first(String.class), typeOf(call));
    Optional.ofNullable(accounts.remove(call.first(Account.class)))
        .ifPresent(values -> accounts.put(renamed, values));
    announce();
    call.first(IAccountManagerResponse.class).onResult(describe(renamed));
  }

  private synchronized String get(BinderCall call, String key) {
    return accounts.getOrDefault(call.first(Account.class), Map.of()).get(key);
  }

  private synchronized void set(BinderCall call, String key, String value) {
    accounts.getOrDefault(call.first(Account.class), new HashMap<>()).put(key, value);
  }

  private synchronized void forgetToken(String token) {
    accounts
        .values()
        .forEach(
            each ->
                each.entrySet()
                    .removeIf(
                        entry ->
                            entry.getKey().startsWith(TOKEN)
                                && Objects.equals(entry.getValue(), token)));
  }

  private static void ask(BinderCall call, String type, Authenticators.Request request)
      throws RemoteException {
    Authenticators.ask(type, call.first(IAccountManagerResponse.class), request, result -> {});
  }

  private static void announce() {
    RuntimeEnvironment.getApplication()
        .sendBroadcast(new Intent(AccountManager.ACTION_VISIBLE_ACCOUNTS_CHANGED));
  }

  private static String typeOf(BinderCall call) {
    return call.first(Account.class).type;
  }

  private static Bundle describe(Account account) {
    Bundle result = Bundle.forPair(AccountManager.KEY_ACCOUNT_NAME, account.name);
    result.putString(AccountManager.KEY_ACCOUNT_TYPE, account.type);
    return result;
  }

  private static Bundle yesOrNo(boolean answer) {
    Bundle result = new Bundle();
    result.putBoolean(AccountManager.KEY_BOOLEAN_RESULT, answer);
    return result;
  }
}
