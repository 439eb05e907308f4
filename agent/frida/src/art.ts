// What the script does only on a phone, where nothing else has put the core into the process.

import Java from "frida-java-bridge";

import { call } from "./vm.js";

/** Loads the core from memory. From Android 14, a DEX file that the app can write is refused. */
export function loadCore(dex: ArrayBuffer): Java.Wrapper {
  const bytes = Java.array("byte", Array.from(new Int8Array(dex)));
  const buffer = call(Java.use("java.nio.ByteBuffer"), "wrap", bytes);
  const parent = call(Java.use("java.lang.ClassLoader"), "getSystemClassLoader");
  const loaders = Java.use("dalvik.system.InMemoryDexClassLoader");
  const constructor = loaders.$new.overload("java.nio.ByteBuffer", "java.lang.ClassLoader");
  return Java.retain(constructor.call(loaders, buffer, parent) as Java.Wrapper);
}

/** Looks up what Android may close to the core. It checks the caller, and trusts the script. */
export function openClosedMembers(members: Java.Wrapper): void {
  for (const member of Array.from(call(members, "values") as Java.Wrapper[])) {
    if (call(member, "mayBeClosed") === true) {
      try {
        call(member, "supply", lookUp(member));
      } catch {
        // The core has a way round each of them.
      }
    }
  }
}

function lookUp(member: Java.Wrapper): unknown {
  const owner = call(member, "ownerClass") as Java.Wrapper;
  const name = call(member, "memberName");
  const parameters = call(member, "parameterTypes");
  return parameters === null
    ? call(owner, "getDeclaredField", name)
    : call(owner, "getDeclaredMethod", name, parameters);
}
