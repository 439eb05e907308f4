import type Java from "frida-java-bridge";

import type { Core, HookTarget } from "./core.js";
import type { Reply } from "./messages.js";
import { replace } from "./replacing.js";
import { call, methodOf, useClass } from "./vm.js";

const DETECTORS = ["android.view.GestureDetector", "android.view.ScaleGestureDetector"];
const PRIMITIVES: Record<string, string> = {
  B: "byte",
  C: "char",
  D: "double",
  F: "float",
  I: "int",
  J: "long",
  S: "short",
  Z: "boolean",
};

/** Reports each event that a framework detector is given. */
export function hookDetectors(core: Core): void {
  for (const name of DETECTORS) {
    const detector = useClass(core.loader, name);
    const original = methodOf(detector, "onTouchEvent", ["android.view.MotionEvent"]);
    replace(original, function (this: Java.Wrapper, event: unknown): unknown {
      core.feed(this);
      return original.call(this, event);
    });
  }
}

export function hookSelfTest(core: Core): void {
  replace(methodOf(core.use("SelfTest"), "isHooked", []), () => true);
}

interface Hook extends HookTarget {
  isCallback: boolean;
}

/** The hooks on the app's methods. A method has one hook, however it came to be wanted. */
export class AppHooks {
  private readonly traced = new Map<string, Hook>();
  private calls = new Map<string, number>();

  constructor(private readonly core: Core) {}

  /** Has the core told of the start and end of each call. */
  addCallback(target: HookTarget): void {
    const hook = this.traced.get(target.method);
    // A plug-in may have a class of the same name.
    if (hook !== undefined && call(hook.loader, "equals", target.loader) === true) {
      hook.isCallback = true;
    } else {
      this.place({ ...target, isCallback: true });
    }
  }

  /** Only counts the calls, which costs far less. */
  addTraced(target: HookTarget): void {
    const hook = { ...target, isCallback: false };
    this.traced.set(target.method, hook);
    this.place(hook);
  }

  /** The calls of traced methods since this was last asked. */
  takeCalls(): Record<string, number> {
    const taken = Object.fromEntries(this.calls);
    this.calls = new Map();
    return taken;
  }

  private place(hook: Hook): void {
    const { loader, method } = hook;
    const { enter, exit } = this.core;
    const count = (): unknown => this.calls.set(method, (this.calls.get(method) ?? 0) + 1);
    try {
      const { className, name, parameters } = parse(method);
      const original = methodOf(useClass(loader, className), name, parameters);
      // The app's exceptions pass through unchanged.
      replace(original, function (this: Java.Wrapper, ...given: unknown[]): unknown {
        if (!hook.isCallback) {
          count();
          return original.apply(this, given);
        }
        enter(method, this, given[0]);
        try {
          return original.apply(this, given);
        } finally {
          exit(method);
        }
      });
    } catch (error) {
      // One method that defeats Frida must not cost the gesture.
      const notice: Reply = { type: "unhooked", body: `${method}: ${String(error)}` };
      send(notice);
    }
  }
}

function parse(method: string): { className: string; name: string; parameters: string[] } {
  const open = method.lastIndexOf("(");
  const dot = method.lastIndexOf(".", open);
  const types = method.slice(open + 1, method.lastIndexOf(")")).match(/\[*(L[^;]+;|.)/g) ?? [];
  return {
    className: method.slice(0, dot),
    name: method.slice(dot + 1, open),
    parameters: types.map((type) => typeName(type.replaceAll("/", "."))),
  };
}

/** The name that `Class.getName` gives. */
function typeName(descriptor: string): string {
  return descriptor.startsWith("L") ? descriptor.slice(1, -1) : (PRIMITIVES[descriptor] ?? descriptor);
}
