import type Java from "frida-java-bridge";

import type { Core, HookTarget } from "./core.js";
import { methodOf, useClass } from "./vm.js";

const DETECTORS = ["android.view.GestureDetector", "android.view.ScaleGestureDetector"];
const PRIMITIVES: Record<string, string> = { F: "float", I: "int", J: "long", Z: "boolean" };

/** Reports each event that a framework detector is given. */
export function hookDetectors(core: Core): void {
  for (const name of DETECTORS) {
    const detector = useClass(core.loader, name);
    const original = methodOf(detector, "onTouchEvent", ["android.view.MotionEvent"]);
    original.implementation = function (this: Java.Wrapper, event: unknown): unknown {
      core.feed(this);
      return original.call(this, event);
    };
  }
}

/** Reports the start and end of each call. The app's exceptions pass through unchanged. */
export function hookCallback(core: Core, target: HookTarget): void {
  const { className, name, parameters } = parse(target.method);
  const original = methodOf(useClass(target.loader, className), name, parameters);
  original.implementation = function (this: Java.Wrapper, ...given: unknown[]): unknown {
    core.enter(target.method, this, given[0]);
    try {
      return original.apply(this, given);
    } finally {
      core.exit(target.method);
    }
  };
}

export function hookSelfTest(core: Core): void {
  methodOf(core.use("SelfTest"), "isHooked", []).implementation = () => true;
}

function parse(method: string): { className: string; name: string; parameters: string[] } {
  const open = method.lastIndexOf("(");
  const dot = method.lastIndexOf(".", open);
  const types = method.slice(open + 1, method.lastIndexOf(")")).match(/L[^;]+;|./g) ?? [];
  return {
    className: method.slice(0, dot),
    name: method.slice(dot + 1, open),
    parameters: types.map((type) => PRIMITIVES[type] ?? type.slice(1, -1).replaceAll("/", ".")),
  };
}
