package example.crashes;

/** The crashes of one part of the platform. */
abstract class Subject {
  interface Action {
    void run() throws Exception;
  }

  final Main app;

  Subject(Main app) {
    this.app = app;
  }

  /**
   * The test reads these calls from the source.
   *
   * @param exception its simple name, and perhaps a colon and a part of its message
   * @param source the file and the method of Android that say so
   */
  void crash(String name, String exception, String source, Action action) {
    app.button(name, unchecked(action));
  }

  <T> T service(Class<T> type) {
    return app.getSystemService(type);
  }

  static void inBackground(Action action) {
    new Thread(unchecked(action)).start();
  }

  static Runnable unchecked(Action action) {
    return () -> {
      try {
        action.run();
      } catch (RuntimeException unchecked) {
        throw unchecked;
      } catch (Exception checked) {
        throw new RuntimeException(checked);
      }
    };
  }
}
