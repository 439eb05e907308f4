import { Core } from "./core.js";
import { hookCallback, hookDetectors, hookSelfTest } from "./hooks.js";
import type { Reply } from "./messages.js";
import { commitHooks, onVm } from "./vm.js";

/** The script's state: the core that it found in this process. */
export class Agent {
  private found: Core | undefined;

  /** Finds the core, proves that hooks work here, and answers with the core's version. */
  async start(): Promise<string> {
    const core = await onVm(() => new Core());
    this.found = core;
    await onVm(() => {
      hookSelfTest(core);
      hookDetectors(core);
    });
    await commitHooks(core.version);
    if ((await onVm(core.hooksHold)) !== true) {
      throw new Error("a test hook did not fire");
    }
    return JSON.stringify({ version: await onVm(core.version) });
  }

  async handle(request: string): Promise<string> {
    return (await onVm(() => this.core.handle(request))) as string;
  }

  /** Hooks the handlers under the gesture's fingers, then has the core play it. */
  async hookAndHandle(request: string): Promise<string> {
    const hooked = await onVm(() => {
      const targets = this.core.targetsFor(request);
      for (const target of targets) {
        try {
          hookCallback(this.core, target);
        } catch (error) {
          // One method that defeats Frida must not cost the gesture.
          const notice: Reply = { type: "unhooked", body: `${target.method}: ${String(error)}` };
          send(notice);
        }
      }
      return targets.length;
    });
    if (hooked > 0) {
      await commitHooks(this.core.version);
    }
    return this.handle(request);
  }

  private get core(): Core {
    if (this.found === undefined) {
      throw new Error("the agent has not been started");
    }
    return this.found;
  }
}
