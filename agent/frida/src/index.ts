// Carries the host's requests to the Java core, and places the hooks that the core asks for.

import { Agent } from "./agent.js";
import type { Reply, Request } from "./messages.js";

const agent = new Agent();

function answer(request: Request): Promise<string> {
  switch (request.type) {
    case "start":
      return agent.start();
    case "observe":
    case "enter_text":
      return agent.handle(request.body);
    case "perform":
      return agent.hookAndHandle(request.body);
  }
}

function reply(message: Reply): void {
  send(message);
  recv(onRequest);
}

function onRequest(request: Request): void {
  answer(request).then(
    (body) => {
      reply({ type: "reply", body });
    },
    (error: unknown) => {
      reply({ type: "error", body: error instanceof Error ? error.message : String(error) });
    },
  );
}

recv(onRequest);
