package pinchpoint.weaver.dex;

/** The user's file or option cannot be used. The message is shown to the user. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInput(String message) {
    super(message);
  }
}
