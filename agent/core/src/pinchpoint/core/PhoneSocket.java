package pinchpoint.core;

import android.net.LocalServerSocket;
import android.net.LocalSocket;
import android.util.Log;
import java.io.IOException;

/** A woven app's socket on a phone, one for each process. Only adb may use it. */
final class PhoneSocket {
  private static final int ROOT_UID = 0;
  private static final int SHELL_UID = 2000;

  private static boolean opened;

  private PhoneSocket() {}

  static synchronized void open() {
    if (!opened) {
      opened = true;
      Thread thread = new Thread(PhoneSocket::serve, "pinchpoint-agent");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void serve() {
    String name = "pinchpoint-" + Probes.processName();
    try {
      LocalServerSocket server = new LocalServerSocket(name);
      while (true) {
        LocalSocket peer = server.accept();
        new Thread(() -> answer(peer, name), "pinchpoint-agent").start();
      }
    } catch (IOException | RuntimeException failure) {
      Log.w("pinchpoint", "The agent cannot be reached in this process", failure);
    }
  }

  /** Other apps could read any token that the shell left for us, so the peer's uid decides. */
  private static void answer(LocalSocket accepted, String name) {
    try (LocalSocket peer = accepted) {
      int uid = peer.getPeerCredentials().getUid();
      if (uid == ROOT_UID || uid == SHELL_UID) {
        AgentConnection.serve(peer.getInputStream(), peer.getOutputStream(), name);
      }
    } catch (IOException peerLeft) {
      // The host notices for itself, and may connect again.
    }
  }
}
