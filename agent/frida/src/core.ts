import Java from "frida-java-bridge";

import { loadCore, openClosedMembers } from "./art.js";
import { call, methodOf, onArt, useClass, valueOf } from "./vm.js";

const STRING = "java.lang.String";
const OBJECT = "java.lang.Object";

/** A method to hook, such as `a.b.Zoom.onTouchEvent(Landroid/view/MotionEvent;)Z`. */
export interface HookTarget {
  loader: Java.Wrapper;
  method: string;
}

type Call = (...parameters: unknown[]) => unknown;

/** The static methods of the Java core, each looked up once. Use on the VM only. */
export class Core {
  readonly loader: Java.Wrapper;
  readonly enter: Call;
  readonly exit: Call;
  readonly feed: Call;
  readonly version: Call;
  readonly hooksHold: Call;
  readonly handle: Call;
  private readonly planHooks: Call;
  private readonly nextHook: Call;

  constructor(dex: ArrayBuffer | null) {
    if (onArt && dex !== null) {
      this.loader = loadCore(dex);
      openClosedMembers(this.use("Member"));
    } else {
      // The desktop device has loaded the core beside Android's classes.
      const main = Java.use("pinchpoint.desktop.boot.Main");
      this.loader = Java.retain(valueOf(main, "frameworkLoader") as Java.Wrapper);
    }
    this.enter = this.bind("Hooks", "enter", STRING, OBJECT, OBJECT);
    this.exit = this.bind("Hooks", "exit", STRING);
    this.feed = this.bind("Hooks", "feed", OBJECT);
    this.version = this.bind("Agent", "version");
    this.handle = this.bind("Agent", "handle", STRING);
    this.planHooks = this.bind("Agent", "planHooks", STRING);
    this.nextHook = this.bind("Agent", "nextHook");
    this.hooksHold = this.bind("SelfTest", "hooksHold");
    this.use("HookTarget");
  }

  /** Initialised, so that the self-test judges hooks alone, and not how they are pinned. */
  use(name: string): Java.Wrapper {
    return useClass(this.loader, `pinchpoint.core.${name}`, true);
  }

  appLoader(): Java.Wrapper {
    // The bridge knows it on ART, where a spawned app's threads do not have it yet.
    const known = Java.classFactory.loader;
    return Java.retain(known ?? (call(this.use("Agent"), "appLoader") as Java.Wrapper));
  }

  /** The methods of Android's that a pattern names. */
  methodsOf(pattern: string): string[] {
    const lines = this.bind("PlatformMethods", "matching", STRING)(pattern) as string;
    return lines.split("\n").filter((each) => each !== "");
  }

  targetsFor(request: string): HookTarget[] {
    return Array.from({ length: this.planHooks(request) as number }, () => {
      const target = this.nextHook() as Java.Wrapper;
      return {
        loader: valueOf(target, "loader") as Java.Wrapper,
        method: valueOf(target, "method") as string,
      };
    });
  }

  private bind(className: string, name: string, ...parameters: string[]): Call {
    const owner = this.use(className);
    return methodOf(owner, name, parameters).bind(owner);
  }
}
