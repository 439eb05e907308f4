package pinchpoint.desktop;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import pinchpoint.core.AgentConnection;

/** The core's local socket. It is a file here, because the sandbox has no network to share. */
final class AgentSocket {
  private AgentSocket() {}

  static void listen(Path path, String token) throws IOException {
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    server.bind(UnixDomainSocketAddress.of(path));
    new Thread(() -> serve(server, token), "pinchpoint-agent").start();
  }

  private static void serve(ServerSocketChannel server, String token) {
    while (server.isOpen()) {
      try (SocketChannel peer = server.accept()) {
        AgentConnection.serve(Channels.newInputStream(peer), Channels.newOutputStream(peer), token);
      } catch (IOException peerLeft) {
        // The host notices for itself, and may connect again.
      }
    }
  }
}
