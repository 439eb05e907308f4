import Java from "frida-java-bridge";

/** Does the work on a thread that is attached to the Java VM. A throw becomes a rejection. */
export function onVm<T>(work: () => T): Promise<T> {
  return new Promise((resolve) => {
    Java.performNow(() => {
      resolve(work());
    });
  });
}

/** Lets the hooks that were just set take effect. */
export async function commitHooks(trivialCall: () => unknown): Promise<void> {
  // HotSpot installs hooks on the next tick, and can then freeze until the script calls Java.
  await new Promise((resolve) => setImmediate(resolve));
  await onVm(trivialCall);
}

/** A class, initialised first: using one that is not aborts HotSpot. */
export function useClass(loader: Java.Wrapper, name: string): Java.Wrapper {
  const classes = Java.use("java.lang.Class") as unknown as {
    forName(name: string, initialise: boolean, loader: Java.Wrapper): Java.Wrapper;
  };
  classes.forName(name, true, loader);
  return Java.ClassFactory.get(loader).use(name);
}

/** The one overload of a method with these parameter types. */
export function methodOf(owner: Java.Wrapper, name: string, parameters: string[]): Java.Method {
  return (owner[name] as Java.MethodDispatcher).overload(...parameters);
}

/** The value of a field. */
export function valueOf(owner: Java.Wrapper, name: string): unknown {
  return (owner[name] as Java.Field).value;
}
