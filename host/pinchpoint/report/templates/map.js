// The map is a tree of shortest ways that grows to the right. Dead ends are packed into blocks.

const CARD = { width: 132, height: 285 };
const GAP = { level: 56, packed: 10, band: 26, edge: 24 };
const BLOCK_COLUMNS = 5;
const DRAG_PX = 4;
const EVERYDAY = ["click", "long_click", "scroll", "fling"];

const marksOf = (screen) => screen.widgets.flatMap((widget) => widget.marks);
const uncommonMarksOf = (screen) => marksOf(screen).filter(([kind]) => !EVERYDAY.includes(kind));

// Only cards near the eye hold a picture, so that a thousand cost little more than ten.
const developer = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      const picture = isIntersecting ? [pictureOf(screens[target.value], { labelled: false })] : [];
      target.firstChild.replaceChildren(...picture);
    }
  },
  { rootMargin: "300px", scrollMargin: "300px" },
);

function card(number, nth) {
  const { name, short, via, findings } = screens[number];
  const element = html(
    "button",
    { className: "node", value: number, title: `${name}\n${short}\n${via}`, tabIndex: nth ? -1 : 0 },
    html("span", { className: "mount" }),
    html("b", {}, name),
    html("small", {}, short.replace(/.*\./, "")),
    html("small", {}, via),
  );
  const uncommon = new Map(uncommonMarksOf(screens[number]).map((mark) => [mark[0], chip(mark)]));
  if (uncommon.size) element.append(html("span", { className: "marks" }, ...uncommon.values()));
  if (findings.length) element.append(html("span", { className: "badge bad" }, "finding"));
  element.onclick = () => openViewer({ screen: number });
  developer.observe(element);
  return element;
}

function layOut() {
  const children = screens.map(() => []);
  const roots = [];
  screens.forEach(({ parent }, number) => (children[parent] ?? roots).push(number));
  const places = [];
  const blocks = [];
  const links = [];
  const pending = roots.toReversed().map((number) => ({ number, x: GAP.edge }));
  let y = GAP.edge;
  while (pending.length) {
    const { number, x, from } = pending.pop();
    const here = (places[number] = { x, y });
    if (from) links.push([from, here]);
    const next = x + CARD.width + GAP.level;
    const ends = children[number].filter((each) => !children[each].length);
    const branches = children[number].filter((each) => children[each].length);
    const [across, down] = [CARD.width + GAP.packed, CARD.height + GAP.packed];
    ends.forEach((each, nth) => {
      const [column, row] = [nth % BLOCK_COLUMNS, Math.floor(nth / BLOCK_COLUMNS)];
      places[each] = { x: next + column * across, y: y + row * down };
    });
    const height = Math.max(Math.ceil(ends.length / BLOCK_COLUMNS), 1) * down;
    if (ends.length) links.push([here, places[ends[0]]]);
    if (ends.length > 1) {
      const width = Math.min(ends.length, BLOCK_COLUMNS) * across + GAP.packed;
      blocks.push({ x: next - GAP.packed, y: y - GAP.packed, width, height: height + GAP.packed });
    }
    if (ends.length || !branches.length) y += height + GAP.band;
    for (const each of branches.toReversed()) pending.push({ number: each, x: next, from: here });
  }
  const width = places.reduce((most, { x }) => Math.max(most, x), 0) + CARD.width + GAP.edge;
  return { places, blocks, links, width, height: y };
}

function link([from, to]) {
  const [x, y, drop] = [from.x + CARD.width, from.y + CARD.height * 0.4, to.y - from.y];
  const turn = drop ? `h10q10 0 10 10v${drop - 20}q0 10 10 10` : "";
  return svg("path", { d: `M${x} ${y}${turn}H${to.x - GAP.packed - 2}m-6 -5l6 5l-6 5` });
}

function drawMap() {
  const { places, blocks, links, width, height } = layOut();
  const [map, pane] = [byId("map"), byId("map-pane")];
  const lines = svg("svg", { width, height });
  for (const block of blocks) lines.append(svg("rect", { ...block, rx: 14 }));
  for (const each of links) lines.append(link(each));
  map.append(lines);
  places.forEach(({ x, y }, number) => {
    const node = map.appendChild(card(number, number));
    Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
  });

  let zoom = 1;
  const zoomBy = (factor) => {
    const [before, left, top] = [zoom, pane.scrollLeft, pane.scrollTop];
    map.style.zoom = zoom = Math.min(Math.max(zoom * factor, 0.35), 2);
    pane.scrollTo((left * zoom) / before, (top * zoom) / before);
  };
  zoomBy(Math.min(Math.max(pane.clientWidth / width, 0.7), 1));
  byId("zoom-in").onclick = () => zoomBy(1.3);
  byId("zoom-out").onclick = () => zoomBy(1 / 1.3);
  panByMouse(pane);
}

function panByMouse(pane) {
  let [grip, dragged] = [null, false];
  pane.onpointerdown = (event) => {
    // The pane itself is the target on its scroll bars, which have a drag of their own.
    const grips = event.pointerType === "mouse" && event.button === 0 && event.target !== pane;
    grip = grips ? { x: event.x, y: event.y, left: pane.scrollLeft, top: pane.scrollTop } : null;
    dragged = false;
  };
  pane.onpointermove = (event) => {
    if (!grip || !event.buttons) return;
    const [dx, dy] = [event.x - grip.x, event.y - grip.y];
    dragged ||= Math.hypot(dx, dy) > DRAG_PX;
    if (!dragged) return;
    // The click that ends the drag then goes to the pane, and not to the card where it began.
    pane.setPointerCapture(event.pointerId);
    pane.scrollTo(grip.left - dx, grip.top - dy);
  };
  pane.onpointerup = () => (grip = null);
}

function searchedIn({ name, activity, via, widgets, texts, classes: names }) {
  const kinds = widgets.flatMap((each) => each.marks).flatMap(([kind]) => namesOfGesture(kind));
  const shown = [...widgets.map((each) => each.name), ...texts.map((each) => each[1])];
  return [name, activity, via, ...shown, ...names, ...kinds];
}

function filterScreens() {
  const choice = byId("screen-filter").value;
  const wanted = wantedIn(byId("screen-search"));
  const chosen = {
    gestures: (screen) => uncommonMarksOf(screen).length,
    findings: (screen) => screen.findings.length,
    found: (screen) => marksOf(screen).some((mark) => mark[1] === "found"),
    refuted: (screen) => marksOf(screen).some((mark) => mark[1] === "refuted"),
  }[choice];
  const grid = byId("grid");
  grid.hidden = !choice && !wanted;
  byId("map-pane").hidden = byId("zoom").hidden = !grid.hidden;
  for (const each of grid.children) developer.unobserve(each);
  const fits = (screen) => (chosen?.(screen) ?? true) && anyHas(searchedIn(screen), wanted);
  const numbers = grid.hidden ? [] : [...screens.keys()].filter((number) => fits(screens[number]));
  grid.replaceChildren(...numbers.map(card));
  byId("no-screen").hidden = grid.hidden || numbers.length > 0;
}

drawMap();
steerByArrows(byId("map"));
steerByArrows(byId("grid"));
follow([byId("screen-filter"), byId("screen-search")], filterScreens);

