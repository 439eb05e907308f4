package pinchpoint.desktop.platform;

import android.os.RemoteException;
import java.util.HashMap;
import java.util.Map;

/**
 * The calls that a system service answers, by their exact names. A call whose name differs between
 * API levels is declared under each name. Any other call gets null, zero or false.
 */
public final class Calls {
  public interface Action {
    void run(BinderCall call) throws RemoteException;
  }

  private final Map<String, BinderCall.Answer> answers = new HashMap<>();

  public Calls answer(String name, BinderCall.Answer answer) {
    if (answers.putIfAbsent(name, answer) != null) {
      throw new IllegalArgumentException(name + " is declared twice");
    }
    return this;
  }

  /** For a call that has nothing to return. */
  public Calls accept(String name, Action action) {
    return answer(
        name,
        call -> {
          action.run(call);
          return null;
        });
  }

  /** For an interface that several classes answer together. */
  public Calls include(Calls others) {
    others.answers.forEach(this::answer);
    return this;
  }

  /** These calls, with their intents and bundles sent through a parcel as to another process. */
  public Calls parcelled() {
    Calls parcelled = new Calls();
    answers.forEach(
        (name, answer) -> parcelled.answer(name, call -> answer.to(Transaction.receive(call))));
    return parcelled;
  }

  /** An object of this binder interface that answers these calls. */
  public <T> T serve(Class<T> service) {
    Map<String, BinderCall.Answer> declared = Map.copyOf(answers);
    return BinderCall.intercept(
        service, call -> declared.getOrDefault(call.name(), undeclared -> null).to(call));
  }
}
