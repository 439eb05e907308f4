// What the two search boxes share.

const ALSO_CALLED = {
  click: ["tap"],
  long_click: ["long press", "hold"],
  scroll: ["swipe"],
  scale: ["pinch", "zoom"],
};

const spaced = (kind) => kind.replace("_", " ");
const namesOfGesture = (kind) => [kind, spaced(kind), ...(ALSO_CALLED[kind] ?? [])];
const wantedIn = (box) => box.value.trim().toLowerCase();
const anyHas = (texts, wanted) => texts.some((text) => text.toLowerCase().includes(wanted));

/** Calls `draw` now, and whenever a control has another value. */
function follow(controls, draw) {
  let drawn;
  const check = () => {
    const values = JSON.stringify(controls.map((each) => each.value));
    if (values !== drawn) draw();
    drawn = values;
  };
  for (const each of controls) each.oninput = check;
  // After Back the browser puts the old values in again, and need not say so.
  for (const name of ["pageshow", "popstate"]) addEventListener(name, () => setTimeout(check));
  check();
}

