// Sends the user's requests to the host, one at a time, and shows the replies.

import { byId, filterLog, keyOf, logEnding, logEvent, markInTree, showDetails, showTree } from "./panels.js";
import { Screen } from "./screen.js";

const LOOK_EVERY_MS = 400;

const screen = new Screen(act, pick);
let queue = Promise.resolve();
let waiting = 0;
let answered = 0;
let seen = ["", ""];
let ending = null;
let isGone = false;

function say(text, isBad = false) {
  byId("status").textContent = text;
  byId("status").classList.toggle("bad", isBad);
}

async function post(request) {
  try {
    const response = await fetch("do", { method: "POST", body: JSON.stringify({ ...request, seen }) });
    const reply = await response.json();
    isGone = false;
    return reply;
  } catch {
    isGone = true;
    return { error: "Pinchpoint does not answer; start pinchpoint inspect again" };
  }
}

function ask(request, use) {
  waiting += 1;
  queue = queue.then(async () => {
    const reply = await post(request);
    if (reply.error) say(reply.error, true);
    else await use(reply);
  }).catch((error) => say(String(error), true)).finally(() => {
    waiting -= 1;
    answered = performance.now();
  });
}

async function show(frame) {
  seen = frame.seen;
  document.title = `${frame.package} · Pinchpoint`;
  byId("package").textContent = frame.package;
  byId("activity").textContent = frame.activity?.replace(`${frame.package}.`, ".") ?? "";
  byId("count").textContent = frame.steps;
  if (frame.size) screen.resize(frame.size);
  if (frame.picture !== null) await screen.showPicture(frame.picture);
  frame.events.forEach(logEvent);
  if (frame.ending && frame.ending !== ending) logEnding(frame.ending);
  ending = frame.ending;
  byId("cover").textContent = coverOf(frame);
  byId("cover").hidden = !byId("cover").textContent;
  if (frame.views) {
    screen.views = frame.views;
    showTree(frame.views, pick, (view) => screen.hover(view));
  }
  const wanted = frame.touched ? { ref: frame.touched } : screen.picked;
  if (wanted && (frame.views || frame.touched)) pick(screen.views.find((each) => keyOf(each) === keyOf(wanted)));
  screen.draw();
}

function coverOf(frame) {
  if (frame.ending) return "The app has stopped. Restart it to go on.";
  if (!frame.activity) return "The app is not in front.";
  return byId("picture").hidden ? "No picture: it may show a secret, or cannot be drawn." : "";
}

function act(request) {
  const began = performance.now();
  say("Working…");
  ask(request, async (frame) => {
    await show(frame);
    say(`Done in ${Math.round(performance.now() - began)} ms`);
  });
}

function pick(view) {
  const isAnother = !view || !screen.picked || keyOf(view) !== keyOf(screen.picked);
  screen.picked = view ?? null;
  screen.draw();
  markInTree(view && keyOf(view));
  if (!view) {
    showDetails(null);
    return;
  }
  ask({ do: "pick", view: view.ref }, ({ details }) => {
    showDetails(details, (gesture) => act({ do: "perform", view: view.ref, gesture }));
    if (isAnother) {
      byId("text").value = "";
      byId("secret").checked = byId("secret").disabled = details.input_type === "password";
      hideSecret();
    }
  });
}

function hideSecret() {
  byId("text").type = byId("secret").checked ? "password" : "text";
}

function offer(name, text) {
  byId(name).textContent = text;
  const link = byId(`${name}-file`);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
}

for (const button of byId("modes").children) {
  button.onclick = () => {
    screen.mode = byId("screen").dataset.mode = button.dataset.mode;
    for (const each of byId("modes").children) each.setAttribute("aria-pressed", each === button);
  };
}
for (const button of document.querySelectorAll("[data-key]")) {
  button.onclick = () => act({ do: "press", key: button.dataset.key });
}
byId("restart").onclick = () => act({ do: "restart" });
byId("clear").onclick = () => byId("log").replaceChildren();
byId("filter").oninput = filterLog;
byId("secret").onchange = hideSecret;
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  const [submit, secret] = [byId("submit").checked, byId("secret").checked];
  act({ do: "enter", view: screen.picked.ref, text: byId("text").value, submit, secret });
  byId("text").value = "";
};
byId("save").onclick = () => ask({ do: "save" }, ({ python, setup }) => {
  offer("python", python);
  offer("setup", setup);
  byId("saved").showModal();
});

act({ do: "look" });
setInterval(() => {
  // A look that is under way would delay the gesture that the user is making.
  const isIdle = !waiting && !screen.isHeld && performance.now() - answered > LOOK_EVERY_MS;
  if (isIdle && !isGone && !document.hidden) ask({ do: "look" }, show);
}, LOOK_EVERY_MS / 4);
