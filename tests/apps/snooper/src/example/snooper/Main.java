package example.snooper;

import android.app.Activity;
import android.os.Bundle;
import android.os.StrictMode;
import android.widget.TextView;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Tries to read a file and to reach a loopback port. The test writes their names into Targets. */
public final class Main extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    StrictMode.setThreadPolicy(StrictMode.ThreadPolicy.LAX);
    TextView result = new TextView(this);
    result.setId(android.R.id.summary);
    result.setText(readFile() + " " + connect());
    setContentView(result);
  }

  private static String readFile() {
    try {
      return new String(Files.readAllBytes(Paths.get(Targets.FILE)), StandardCharsets.UTF_8);
    } catch (IOException hidden) {
      return "unreadable";
    }
  }

  private static String connect() {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), Targets.PORT), 2000);
      return "connected";
    } catch (IOException refused) {
      return "unreachable";
    }
  }
}
