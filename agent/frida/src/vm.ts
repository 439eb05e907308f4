import Java from "frida-java-bridge";

/** Whether this is Android's own runtime. The desktop device has HotSpot. */
export const onArt = Process.findModuleByName("libart.so") !== null;

/** Does the work on a thread that is attached to the Java VM. A throw becomes a rejection. */
export function onVm<T>(work: () => T): Promise<T> {
  return new Promise((resolve) => {
    Java.performNow(() => {
      resolve(work());
    });
  });
}

/** As `onVm`, once the app has a class loader. After a spawn, that is before its code runs. */
export function onceAppLoads<T>(work: () => T): Promise<T> {
  return new Promise((resolve) => {
    Java.perform(() => {
      resolve(onVm(work));
    });
  });
}

/** Lets the hooks that were just set take effect. */
export async function commitHooks(trivialCall: () => unknown): Promise<void> {
  // HotSpot installs hooks on the next tick, and can then freeze until the script calls Java.
  await new Promise((resolve) => setImmediate(resolve));
  await onVm(trivialCall);
}

/** A class. On HotSpot it has to be initialised first: using one that is not aborts the JVM. */
export function useClass(loader: Java.Wrapper, name: string, initialise = !onArt): Java.Wrapper {
  if (initialise) {
    call(Java.use("java.lang.Class"), "forName", name, true, loader);
  }
  return Java.ClassFactory.get(loader).use(name);
}

/** The one overload of a method with these parameter types. */
export function methodOf(owner: Java.Wrapper, name: string, parameters: string[]): Java.Method {
  return (owner[name] as Java.MethodDispatcher).overload(...parameters);
}

/** Calls the overload that the arguments fit. */
export function call(owner: Java.Wrapper, name: string, ...given: unknown[]): unknown {
  return (owner[name] as (...parameters: unknown[]) => unknown).apply(owner, given);
}

/** The value of a field. */
export function valueOf(owner: Java.Wrapper, name: string): unknown {
  return (owner[name] as Java.Field).value;
}
