import type Java from "frida-java-bridge";

import type { Core, HookTarget } from "./core.js";
import type { Reply } from "./messages.js";
import { replace } from "./replacing.js";
import { Traces } from "./traces.js";
import { call, methodOf, onArt, useClass } from "./vm.js";

const DETECTORS = ["android.view.GestureDetector", "android.view.ScaleGestureDetector"];
const STATIC_METHOD = 2;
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
  isCallback?: boolean;
  isCounted?: boolean;
  traces?: Traces;
}

/** The hooks on the app's methods. A method has one hook, however it came to be wanted. */
export class AppHooks {
  private readonly early = new Map<string, Hook>();
  private calls = new Map<string, number>();
  private traces: Traces | undefined;

  constructor(private readonly core: Core) {}

  /** Has the core told of the start and end of each call. */
  addCallback(target: HookTarget): void {
    const hook = this.early.get(target.method);
    // A plug-in may have a class of the same name.
    if (hook !== undefined && call(hook.loader, "equals", target.loader) === true) {
      hook.isCallback = true;
    } else {
      this.place({ ...target, isCallback: true });
    }
  }

  /** Only counts the calls, which costs far less. */
  addCounted(target: HookTarget): void {
    this.earlyHook(target).isCounted = true;
  }

  /** Has the core keep each call with its values. */
  addTraced(target: HookTarget): void {
    this.traces ??= new Traces(this.core);
    this.earlyHook(target).traces = this.traces;
  }

  /** The calls of counted methods since this was last asked. */
  takeCalls(): Record<string, number> {
    const taken = Object.fromEntries(this.calls);
    this.calls = new Map();
    return taken;
  }

  private earlyHook(target: HookTarget): Hook {
    let hook = this.early.get(target.method);
    if (hook === undefined) {
      hook = { ...target };
      this.early.set(target.method, hook);
      this.place(hook);
    }
    return hook;
  }

  private place(hook: Hook): void {
    const { loader, method } = hook;
    const { enter, exit } = this.core;
    const count = (): unknown => this.calls.set(method, (this.calls.get(method) ?? 0) + 1);
    try {
      const { className, name, parameters } = parse(method);
      if (name === "<init>" && !onArt) {
        return; // The bridge can replace a constructor only on ART.
      }
      const owner = useClass(loader, className);
      const original = methodOf(owner, name === "<init>" ? "$init" : name, parameters);
      const isStatic = (original.type as number) === STATIC_METHOD;
      // The app's exceptions pass through unchanged.
      replace(original, function (this: Java.Wrapper, ...given: unknown[]): unknown {
        const work = (): unknown => original.apply(this, given);
        const { traces } = hook;
        const run = traces ? () => traces.around(method, isStatic ? null : this, given, work) : work;
        if (hook.isCallback !== true) {
          if (hook.isCounted === true) {
            count();
          }
          return run();
        }
        enter(method, this, given[0]);
        try {
          return run();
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
