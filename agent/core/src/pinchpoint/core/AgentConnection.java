package pinchpoint.core;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.function.UnaryOperator;

/** Serves the agent over a local socket when there is no Frida: a token, then a line a request. */
public final class AgentConnection {
  private AgentConnection() {}

  /** Returns when the peer hangs up, or at once if its token is wrong. */
  public static void serve(InputStream input, OutputStream output, String token)
      throws IOException {
    serve(input, output, token, Agent::handle);
  }

  static void serve(
      InputStream input, OutputStream output, String token, UnaryOperator<String> handler)
      throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8));
    String offered = lines.readLine();
    if (offered == null || !MessageDigest.isEqual(bytesOf(offered), bytesOf(token))) {
      return;
    }
    output.write(bytesOf("{\"version\":" + Agent.version() + "}\n"));
    for (String request = lines.readLine(); request != null; request = lines.readLine()) {
      output.write(bytesOf(handler.apply(request) + "\n"));
    }
  }

  private static byte[] bytesOf(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
