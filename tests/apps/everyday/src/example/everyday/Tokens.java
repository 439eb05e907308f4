package example.everyday;

import android.accounts.AbstractAccountAuthenticator;
import android.accounts.Account;
import android.accounts.AccountAuthenticatorResponse;
import android.accounts.AccountManager;
import android.content.Context;
import android.os.Bundle;

/** An authenticator that hands out tokens, and does nothing else. */
final class Tokens extends AbstractAccountAuthenticator {
  Tokens(Context context) {
    super(context);
  }

  @Override
  public Bundle getAuthToken(
      AccountAuthenticatorResponse response, Account account, String type, Bundle options) {
    return Bundle.forPair(AccountManager.KEY_AUTHTOKEN, type + " of " + account.name);
  }

  @Override
  public Bundle addAccount(
      AccountAuthenticatorResponse response,
      String type,
      String token,
      String[] features,
      Bundle options) {
    return null;
  }

  @Override
  public Bundle editProperties(AccountAuthenticatorResponse response, String type) {
    return null;
  }

  @Override
  public Bundle confirmCredentials(
      AccountAuthenticatorResponse response, Account account, Bundle options) {
    return null;
  }

  @Override
  public String getAuthTokenLabel(String type) {
    return type;
  }

  @Override
  public Bundle updateCredentials(
      AccountAuthenticatorResponse response, Account account, String type, Bundle options) {
    return null;
  }

  @Override
  public Bundle hasFeatures(
      AccountAuthenticatorResponse response, Account account, String[] features) {
    return null;
  }
}
