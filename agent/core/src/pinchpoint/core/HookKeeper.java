package pinchpoint.core;

/** A class loader that carries hooks over from earlier processes, which spares Frida the work. */
public interface HookKeeper {
  /** Returns false if the method has no such hook yet. It will have one in the next process. */
  boolean switchOn(String method);
}
