import { Core } from "./core.js";
import { AppHooks, hookDetectors, hookSelfTest } from "./hooks.js";
import type { Wanted } from "./messages.js";
import { commitHooks, onArt, onceAppLoads, onVm } from "./vm.js";

/** The script's state: the core in this process, and the hooks on the app. */
export class Agent {
  private readonly hooks: AppHooks;

  private constructor(private readonly core: Core) {
    this.hooks = new AppHooks(core);
  }

  /** Reaches the core, proves that hooks work here, and only then hooks the app's methods. */
  static async start(dex: ArrayBuffer | null, wanted: Wanted): Promise<Agent> {
    const agent = await onceAppLoads(() => {
      const started = new Agent(new Core(dex));
      hookSelfTest(started.core);
      hookDetectors(started.core);
      // ART's hooks take effect at once, and a spawned app waits until this returns.
      if (onArt) {
        started.proveThenTrace(wanted);
      }
      return started;
    });
    if (!onArt) {
      await commitHooks(agent.core.version);
      await onVm(() => {
        agent.proveThenTrace(wanted);
      });
      await commitHooks(agent.core.version);
    }
    return agent;
  }

  async hello(): Promise<string> {
    return JSON.stringify({ version: await onVm(this.core.version) });
  }

  async handle(request: string): Promise<string> {
    return (await onVm(() => this.core.handle(request))) as string;
  }

  /** Hooks the handlers under the fingers of a `perform` request. */
  async hookFor(request: string): Promise<void> {
    const hooked = await onVm(() => {
      const targets = this.core.targetsFor(request);
      for (const target of targets) {
        this.hooks.addCallback(target);
      }
      return targets.length;
    });
    if (hooked > 0) {
      await commitHooks(this.core.version);
    }
  }

  tracedCalls(): string {
    return JSON.stringify({ calls: this.hooks.takeCalls() });
  }

  private proveThenTrace(wanted: Wanted): void {
    if (this.core.hooksHold() !== true) {
      throw new Error("a test hook did not fire");
    }
    const { counted, traced, platform_patterns: patterns } = wanted;
    const any = counted.length + traced.length + patterns.length > 0;
    const loader = any ? this.core.appLoader() : this.core.loader;
    for (const method of counted) {
      this.hooks.addCounted({ loader, method });
    }
    for (const method of [...traced, ...patterns.flatMap((each) => this.core.methodsOf(each))]) {
      this.hooks.addTraced({ loader, method });
    }
  }
}
