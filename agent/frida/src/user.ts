// Runs the user's own script, with the Java bridge. It shares nothing with our script.

import Java from "frida-java-bridge";

import { call, commitHooks, onArt, onVm, valueOf } from "./vm.js";

interface Order {
  name: string;
  source: string;
  /** On the desktop device, the path of the app's classes, unless it runs already. */
  classes: string | null;
}

const NUDGE_MS = 50;

function nudge(): unknown {
  return call(Java.use("java.lang.System"), "nanoTime");
}

/** Makes HotSpot as much like ART as a script needs. */
function prepareHotSpot(classes: string | null): void {
  // A hook is written into its class, and the JVM maps its archive of classes read-only.
  for (const range of Process.enumerateRanges("r--")) {
    if (range.file?.path.endsWith(".jsa") === true && range.protection === "r--") {
      Memory.protect(range.base, range.size, "rw-");
    }
  }
  const type = Java.use("java.lang.Class");
  const android = valueOf(Java.use("pinchpoint.desktop.boot.Main"), "frameworkLoader");
  const name = "pinchpoint.desktop.platform.AppClassLoader";
  call(type, "forName", name, true, android);
  const loaders = Java.ClassFactory.get(Java.retain(android as Java.Wrapper)).use(name);
  const apps = classes === null ? call(loaders, "current") : call(loaders, "openAhead", classes);
  const loader = Java.retain(apps as Java.Wrapper);
  Object.assign(Java.classFactory, { loader });
  // Using a class that is not initialised aborts the JVM.
  Java.use = (wanted: string) => {
    call(type, "forName", wanted, true, loader);
    return Java.classFactory.use(wanted);
  };
  // After a hook that the script sets later, the JVM may freeze until Java is called.
  setInterval(() => void onVm(nudge), NUDGE_MS);
}

function run({ name, source }: Order): void {
  try {
    Script.evaluate(name, source);
  } catch (error) {
    setImmediate(() => {
      throw error;
    });
  }
}

async function start(order: Order): Promise<void> {
  Object.assign(globalThis, { Java });
  if (onArt) {
    run(order);
    return;
  }
  await onVm(() => {
    prepareHotSpot(order.classes);
    run(order);
  });
  await commitHooks(nudge);
}

recv("pinchpoint:start", (order: Order) => {
  start(order).then(
    () => {
      send({ "pinchpoint:started": "" });
    },
    (error: unknown) => {
      send({ "pinchpoint:started": String(error) });
    },
  );
});
