package pinchpoint.desktop.rules;

import dalvik.system.BlockGuard;
import java.net.SocketException;
import java.util.regex.Pattern;
import org.robolectric.util.Util;
import pinchpoint.desktop.phone.Permissions;

/** The network needs a permission, and a thread whose strict mode allows it. */
public final class NetworkRules {
  private static final Pattern ADDRESS = Pattern.compile("[\\d.]*|.*:.*");

  private NetworkRules() {}

  public static void openSocket() {
    if (!Permissions.holds("INTERNET")) {
      throw Util.sneakyThrow(new SocketException("socket failed: EPERM (Operation not permitted)"));
    }
  }

  public static void useSocket() {
    BlockGuard.getThreadPolicy().onNetwork();
  }

  public static void lookUp(String host) {
    if (host == null || ADDRESS.matcher(host).matches() || isComparingUrls()) {
      return;
    }
    useSocket();
    if (!host.equals("localhost") && !Permissions.holds("INTERNET")) {
      throw new SecurityException("Permission denied (missing INTERNET permission?)");
    }
  }

  /** The JDK looks a URL's host up to hash or compare it, and Android does not. */
  private static boolean isComparingUrls() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(
                    frame ->
                        frame.getClassName().startsWith("java.net.URL")
                            && frame.getMethodName().equals("getHostAddress")));
  }
}
