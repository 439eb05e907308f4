package pinchpoint.desktop.process;

/** Thrown to unwind a thread whose process has ended. */
public final class ProcessEnded extends Error {
  private static final long serialVersionUID = 1;
}
