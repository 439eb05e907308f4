// Carries the host's requests to the Java core, and places the hooks that the core asks for.

import { Agent } from "./agent.js";
import type { Reply, Request, Start } from "./messages.js";
import { restorePinned } from "./pinning.js";

let agent: Agent | undefined;

async function answer({ type, body }: Request, data: ArrayBuffer | null): Promise<string> {
  if (type === "start") {
    const starting = Agent.start(data, (JSON.parse(body) as Start).start);
    const notice: Reply = { type: "waiting", body: "{}" };
    send(notice);
    agent = await starting;
    return agent.hello();
  }
  if (agent === undefined) {
    throw new Error("the agent has not been started");
  }
  restorePinned();
  if (type === "traced") {
    return agent.tracedCalls();
  }
  if (type === "perform" || type === "hook") {
    await agent.hookFor(body);
  }
  return type === "hook" ? "{}" : agent.handle(body);
}

function reply(message: Reply): void {
  send(message);
  recv(onRequest);
}

function onRequest(request: Request, data: ArrayBuffer | null): void {
  answer(request, data).then(
    (body) => {
      reply({ type: "reply", body });
    },
    (error: unknown) => {
      reply({ type: "error", body: error instanceof Error ? error.message : String(error) });
    },
  );
}

recv(onRequest);
