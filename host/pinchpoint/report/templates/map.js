// The map is a tree of shortest ways that grows to the right. Dead ends are packed into blocks.

const CARD = { width: 132, height: 268 };
const GAP = { level: 56, packed: 10, band: 26, edge: 24 };
const BLOCK_COLUMNS = 5;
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

function card(number) {
  const { name, via, findings } = screens[number];
  const element = html(
    "button",
    { className: "node", value: number, title: `${name}\n${via}` },
    html("span", { className: "mount" }),
    html("b", {}, name),
    html("small", {}, via),
  );
  const uncommon = new Map(uncommonMarksOf(screens[number]).map((mark) => [mark[0], chip(mark)]));
  if (uncommon.size) element.append(html("span", { className: "marks" }, ...uncommon.values()));
  if (findings.length) element.append(html("span", { className: "badge bad" }, "finding"));
  element.onclick = () => showScreen(number);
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
    const node = map.appendChild(card(number));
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
  pane.onpointermove = (event) => {
    if (event.buttons && event.pointerType === "mouse" && event.target !== pane) {
      pane.scrollBy(-event.movementX, -event.movementY);
    }
  };
}

function filterScreens() {
  const choice = byId("screen-filter").value;
  const wanted = byId("screen-search").value.trim().toLowerCase();
  const chosen = {
    gestures: (screen) => uncommonMarksOf(screen).length,
    findings: (screen) => screen.findings.length,
    found: (screen) => marksOf(screen).some((mark) => mark[1] === "found"),
    refuted: (screen) => marksOf(screen).some((mark) => mark[1] === "refuted"),
  }[choice];
  const matches = ({ activity, via, widgets, texts }) =>
    [activity, via, ...widgets.map((each) => each.name), ...texts.map((each) => each[1])].some(
      (text) => text.toLowerCase().includes(wanted),
    );
  const grid = byId("grid");
  grid.hidden = !choice && !wanted;
  byId("map-pane").hidden = byId("zoom").hidden = !grid.hidden;
  for (const each of grid.children) developer.unobserve(each);
  const shown = (number) => (chosen?.(screens[number]) ?? true) && matches(screens[number]);
  grid.replaceChildren(...(grid.hidden ? [] : [...screens.keys()].filter(shown).map(card)));
}

drawMap();
byId("screen-filter").onchange = byId("screen-search").oninput = filterScreens;
