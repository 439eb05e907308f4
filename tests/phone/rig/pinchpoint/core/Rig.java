package pinchpoint.core;

import android.os.SystemClock;
import android.view.InputDevice;
import android.view.InputEvent;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * Runs the agent's phone code on the desktop device, which plays the system: whenever that code
 * sleeps, the app runs. A connection's first line says whom it wants, and with which token.
 */
public final class Rig {
  private static volatile Platform system;
  private static View touched;

  private Rig() {}

  public static void serve() throws IOException {
    Path path = Path.of(System.getProperty("pinchpoint.probes"), "rig");
    Files.deleteIfExists(path);
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(path));
      while (server.isOpen()) {
        SocketChannel peer = server.accept();
        new Thread(() -> answer(peer), "pinchpoint-rig").start();
      }
    }
  }

  private static void answer(SocketChannel peer) {
    try (peer) {
      InputStream in = Channels.newInputStream(peer);
      OutputStream out = Channels.newOutputStream(peer);
      StringBuilder line = new StringBuilder();
      for (int next = in.read(); next > 0 && next != '\n'; next = in.read()) {
        line.append((char) next);
      }
      String[] wanted = line.toString().split(" ");
      switch (wanted[0]) {
        case "agent" -> AgentConnection.serve(in, out, wanted[1]);
        case "helper" ->
            AgentConnection.serve(
                in, out, wanted[1], new SystemInput(Rig::dispatch, Rig::pass)::handle);
        default -> AgentConnection.serve(in, out, wanted[1], Rig::asSystem);
      }
    } catch (IOException | ProcessGone ended) {
      // The peer sees the connection close, as it would on a phone.
    }
  }

  private static String asSystem(String request) {
    try {
      JSONObject outcome = new JSONObject();
      try {
        switch (request) {
          case "adopt" -> adopt();
          case "close" -> closeMembers();
          case "pan" -> outcome.put("y", touchWhilePanned());
          case "look" -> {
            system.settle();
            outcome.put("screen", system.onMain(ScreenCapture::capture));
          }
          default -> {}
        }
        outcome.put("exited", system.onMain(() -> true) == null);
      } catch (AppFailure failure) {
        outcome.put("failure", failure.toJson());
      }
      return outcome.toString();
    } catch (JSONException | ReflectiveOperationException fault) {
      return Agent.errorReply(fault);
    }
  }

  /** Puts the phone's platform in front of the process that the desktop has just launched. */
  private static void adopt() throws ReflectiveOperationException {
    Field platform = Agent.class.getDeclaredField("platform");
    platform.setAccessible(true);
    system = (Platform) platform.get(null);
    Agent.start(new PhonePlatform(Rig::sleepInApp), true);
  }

  /** Where in a window's views a finger lands, which is at y = 500 while they are panned by 300. */
  private static float touchWhilePanned() throws AppFailure, ReflectiveOperationException {
    float[] landed = {Float.NaN};
    ViewGroup root = (ViewGroup) system.onMain(Windows::focusable);
    View glass = system.onMain(() -> new View(root.getContext()));
    glass.setOnTouchListener((view, event) -> (landed[0] = event.getY()) < 0);
    system.onMain(
        () -> {
          root.addView(glass);
          return true;
        });
    system.settle();
    Object window = root.getParent();
    Field pan = window.getClass().getDeclaredField("mCurScrollY");
    pan.setAccessible(true);
    pan.setInt(window, 300);
    long now = SystemClock.uptimeMillis();
    MotionEvent down = MotionEvent.obtain(now, now, MotionEvent.ACTION_DOWN, 10, 500, 0);
    down.setSource(InputDevice.SOURCE_TOUCHSCREEN);
    new PhonePlatform(Rig::sleepInApp).inject(root, down);
    system.settle();
    return landed[0];
  }

  private static void closeMembers() {
    for (Member member : Member.values()) {
      if (member.mayBeClosed()) {
        member.supply(null);
      }
    }
  }

  private static void sleepInApp(long ms) throws AppFailure {
    system.runUntil(SystemClock.uptimeMillis() + ms);
    if (system.onMain(() -> true) == null) {
      throw new ProcessGone();
    }
  }

  private static void pass(long ms) {
    try {
      system.runUntil(SystemClock.uptimeMillis() + ms);
    } catch (AppFailure notTheHelpersConcern) {
      // The system's log has it.
    }
  }

  private static void dispatch(InputEvent event) {
    try {
      if (event instanceof MotionEvent touch) {
        if (touch.getAction() == MotionEvent.ACTION_DOWN
            || touch.getAction() == MotionEvent.ACTION_HOVER_ENTER) {
          touched = system.onMain(() -> Windows.rootAt(touch.getX(), touch.getY()));
        }
        if (touched != null) {
          system.inject(touched, touch);
        }
      } else if (event instanceof KeyEvent key && key.isCtrlPressed()) {
        // Robolectric's key map ignores Ctrl, and would type the letter.
        if (key.getAction() == KeyEvent.ACTION_DOWN) {
          system.onMain(() -> Windows.focusable().dispatchKeyShortcutEvent(key));
        }
      } else {
        Hidden.dispatchInput(system.onMain(Windows::focusable), event);
      }
    } catch (AppFailure notTheHelpersConcern) {
      // The system's log has it.
    }
  }

  private static final class ProcessGone extends Error {
    private static final long serialVersionUID = 1;
  }
}
