package pinchpoint.weaver.dex;

import java.io.IOException;

/** Runs a command for the host, which reads the exit code and the last line of standard error. */
public final class Tool {
  private static final int BAD_INPUT = 2;
  private static final int MACHINE_FAILED = 3;

  /** A command's work. */
  public interface Work {
    void run() throws IOException;
  }

  private Tool() {}

  public static void run(Work work) {
    ProcessHandle.current()
        .parent()
        .ifPresent(host -> host.onExit().thenRun(() -> Runtime.getRuntime().halt(MACHINE_FAILED)));
    try {
      work.run();
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError failure) {
      Throwable cause = failure;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      boolean machine = cause instanceof IOException || cause instanceof OutOfMemoryError;
      // dexlib2 reads lazily, so a damaged DEX file can surface anywhere as a runtime exception.
      String reason = cause instanceof BadInput ? cause.getMessage() : cause.toString();
      failure.printStackTrace();
      System.err.println(reason.lines().findFirst().orElse(""));
      System.exit(machine ? MACHINE_FAILED : BAD_INPUT);
    }
  }
}
