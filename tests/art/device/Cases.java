import java.lang.reflect.InvocationTargetException;

/** On either runtime, calls the static {@code run()} of classes and prints a line for each. */
public final class Cases {
  private Cases() {}

  public static void main(String[] names) {
    for (String name : names) {
      String outcome;
      try {
        outcome = String.valueOf(Class.forName("cases." + name).getMethod("run").invoke(null));
      } catch (InvocationTargetException thrown) {
        outcome = thrown.getCause().getClass().getName();
      } catch (ReflectiveOperationException | LinkageError unlinked) {
        outcome = unlinked.toString().replace('\n', ' ');
      }
      System.out.println(name + " " + Out.take() + outcome);
    }
  }
}
