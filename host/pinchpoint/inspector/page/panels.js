// The picked view, the tree and the log. Whatever the app says goes in as text nodes.

const MAX_EVENTS = 100;
const BASES = { ran: "seen to run", traced: "analysis", assumed: "assumed", live: "on the view" };

export const byId = (id) => document.getElementById(id);
export const keyOf = (view) => JSON.stringify(view.ref);

function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

const tag = (text, className = "") => element("span", `tag ${className}`, text);
const code = (text, className = "") => element("code", className, text);
const line = (...children) => element("p", "", ...children);
const simple = (name) => name.slice(name.lastIndexOf(".") + 1);
const withoutTypes = (method) => method.split("(")[0];

function nameOf({ ref, text }) {
  const id = ref.resource_id ? ` #${ref.resource_id}` : "";
  return simple(ref.class_name) + id + (text ? ` “${text}”` : "");
}

export function showTree(views, onPick, onHover) {
  byId("tree").replaceChildren(...views.map((view) => {
    const row = element("button", view.takes_touches ? "takes" : "", nameOf(view));
    row.style.setProperty("--depth", Math.min(view.depth, 24));
    row.dataset.view = keyOf(view);
    row.onclick = () => onPick(view);
    row.onpointerenter = () => onHover(view);
    row.onpointerleave = () => onHover(null);
    return row;
  }));
}

export function markInTree(key) {
  for (const row of byId("tree").children) {
    row.setAttribute("aria-pressed", row.dataset.view === key);
    if (row.dataset.view === key) row.scrollIntoView({ block: "nearest" });
  }
}

function gestureOf({ kind, variants, evidence }, onPerform) {
  const buttons = (variants.length ? variants : [kind]).map((variant) => {
    const button = element("button", "", variant);
    button.title = "Perform it";
    button.onclick = () => onPerform(variant);
    return button;
  });
  const reasons = evidence.map((each) =>
    line(tag(BASES[each.basis], each.basis), code(withoutTypes(each.code)), element("span", "dim", ` ${each.why}`)));
  return element("div", "gesture", element("div", "bar", ...buttons), ...reasons);
}

export function showDetails(view, onPerform) {
  byId("typing").hidden = !view?.input_type;
  if (!view) {
    byId("details").replaceChildren(element("p", "dim", "Right-click a view, or choose one below."));
    return;
  }
  const [left, top, width, height] = view.bounds;
  const orNone = (items) => (items.length ? items : [element("p", "dim", "None")]);
  byId("details").replaceChildren(
    element("h3", "", nameOf(view)),
    line(code(view.lineage[0]), code(view.lineage.slice(1).map((each) => ` › ${simple(each)}`).join(""), "dim")),
    line(tag(`${width} × ${height} at ${left}, ${top}`), " ", ...view.flags.flatMap((each) => [tag(each), " "])),
    element("h4", "", "Listeners"),
    ...orNone(view.handlers.map((each) => line(tag(each.source), code(each.class_name)))),
    element("h4", "", "Gestures"),
    ...orNone(view.gestures.map((each) => gestureOf(each, onPerform))),
  );
}

const times = (count) => element("span", "dim", count > 1 ? ` × ${count}` : "");

function hitOf(hit) {
  const view = simple(hit.view_class) + (hit.resource_id ? ` #${hit.resource_id}` : "");
  const where = element("span", "dim", view ? ` on ${view}` : "");
  return line(tag(hit.kind ?? "handler", hit.kind ? "ran" : ""), code(withoutTypes(hit.method)), times(hit.calls), where);
}

/** The first call of a method, which opens to all of them. */
function callsOf(calls) {
  const group = element("details", "", element("summary", "", code(calls[0].words), times(calls.length)));
  group.addEventListener("toggle", () => {
    group.append(line(code(calls[0].method, "dim")), ...calls.map((call) =>
      line(code(call.words), code(` on ${call.thread}, from ${call.caller}`, "dim"))));
  }, { once: true });
  return group;
}

function addToLog(title, rows) {
  const log = byId("log");
  log.prepend(element("article", "", element("h3", "", title), ...rows));
  log.children[MAX_EVENTS]?.remove();
  filterLog();
}

export function logEvent({ action, hits, calls, dropped, messages }) {
  addToLog(action || "Meanwhile", [
    ...hits.map(hitOf),
    ...[...Map.groupBy(calls, (each) => each.method).values()].map(callsOf),
    ...(dropped ? [element("p", "dim", `${dropped} more calls are left out`)] : []),
    ...messages.map((each) => line(tag("script"), code(each.text, each.kind === "error" ? "bad" : ""))),
  ]);
}

export function logEnding(text) {
  addToLog("The app stopped", [element("pre", "bad", text)]);
}

export function filterLog() {
  const wanted = byId("filter").value.toLowerCase();
  for (const row of byId("log").querySelectorAll("article > :not(h3)")) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }
}
