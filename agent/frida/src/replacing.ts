// Replaces methods. On HotSpot, those replaced in one tick share the bridge's costly passes, and
// so do all as they are put back when the script is unloaded.
//
// After each method the bridge walks all compiled code and every loaded class, which takes tens
// of milliseconds. Both walks deal with every method that is marked as old, so the last suffices.

import Java from "frida-java-bridge";

import { pin } from "./pinning.js";
import { onArt } from "./vm.js";

type Pass = (...given: unknown[]) => void;

const WALK_CODE = "VM_RedefineClasses::flush_dependent_code";
const WALK_CLASSES = "ClassLoaderDataGraph::classes_do";

/** The ids of the methods that the bridge will install on its next tick. */
const queued = new Set<string>();
const placed = new Set<string>();
let installed = 0;
let sharesPasses = false;

export function replace(method: Java.Method, body: Java.MethodImplementation): void {
  const isNew = method.implementation === null;
  method.implementation = body;
  if (onArt) {
    pin(method);
  } else if (isNew) {
    sharePasses();
    queued.add(method.handle.toString());
    placed.add(method.handle.toString());
  }
}

function sharePasses(): void {
  if (sharesPasses) {
    return;
  }
  sharesPasses = true;
  const { api } = Java as unknown as { api: Record<typeof WALK_CODE | typeof WALK_CLASSES, Pass> };
  const { [WALK_CODE]: walkCode, [WALK_CLASSES]: walkClasses } = api;
  api[WALK_CODE] = (...given) => {
    if (++installed >= (queued.size > 0 ? queued : placed).size) {
      queued.clear();
      installed = 0;
      walkCode(...given);
    }
  };
  api[WALK_CLASSES] = (...given) => {
    if (installed === 0) {
      walkClasses(...given);
    }
  };
}
