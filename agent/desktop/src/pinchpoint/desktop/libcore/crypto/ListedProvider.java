package pinchpoint.desktop.libcore.crypto;

import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.util.function.Predicate;

/** A provider whose services are made by functions. */
final class ListedProvider extends Provider {
  interface Maker {
    Object make() throws GeneralSecurityException;
  }

  private static final long serialVersionUID = 1;

  ListedProvider(String name) {
    super(name, "1.0", name);
  }

  ListedProvider add(String service, String algorithm, Maker maker) {
    return add(service, algorithm, key -> true, maker);
  }

  ListedProvider add(String service, String algorithm, Predicate<Object> keys, Maker maker) {
    putService(
        new Service(this, service, algorithm, getName(), null, null) {
          @Override
          public boolean supportsParameter(Object key) {
            return keys.test(key);
          }

          @Override
          public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
            try {
              return maker.make();
            } catch (GeneralSecurityException failure) {
              throw new NoSuchAlgorithmException(failure);
            }
          }
        });
    return this;
  }

  /** Offers a service of one of the JDK's providers. */
  ListedProvider borrow(String lender, String service, String algorithm) {
    Service lent = Security.getProvider(lender).getService(service, algorithm);
    return add(service, algorithm, () -> lent.newInstance(null));
  }
}
