// One screen: its picture with the gestures drawn on it, and the view that opens from the map.

const STRONGEST_FIRST = ["refuted", "found", "confirmed", "inferred"];

const standingOf = ({ marks }) => STRONGEST_FIRST.find((each) => marks.some((m) => m[1] === each));
const area = ({ box }) => box[2] * box[3];

function place(element, [left, top, width, height], [screenWidth, screenHeight]) {
  Object.assign(element.style, {
    left: `${(100 * left) / screenWidth}%`,
    top: `${(100 * top) / screenHeight}%`,
    width: `${(100 * width) / screenWidth}%`,
    height: `${(100 * height) / screenHeight}%`,
  });
  return element;
}

function chip([kind, standing, reason]) {
  const title = `${standing}: ${reason}`;
  return html("span", { className: `mark ${standing}`, title }, spaced(kind));
}

/** Without a screenshot, the screen's texts in their places stand in for one. */
function pictureOf(screen, { labelled }) {
  const size = screen.size ?? [9, 16];
  const picture = html("span", { className: "picture" });
  picture.style.setProperty("--shape", size[0] / size[1]);
  if (screen.picture) {
    picture.append(html("img", { src: screen.picture, alt: "", draggable: false }));
  } else {
    const word = ([box, text]) => place(html("span", { className: "word" }, text), box, size);
    picture.append(...screen.texts.map(word));
  }
  // The smallest are drawn last, so that the pointer can reach them.
  for (const widget of screen.widgets.toSorted((a, b) => area(b) - area(a))) {
    const onlyTapped = widget.marks.every(([kind]) => kind === "click");
    if (onlyTapped && !labelled) continue;
    const outline = html("span", { className: `outline ${standingOf(widget)}` });
    outline.classList.toggle("tapped", onlyTapped);
    if (labelled) {
      outline.append(...widget.marks.map(chip));
      outline.title = widget.name;
      widget.outline = outline;
    }
    picture.append(place(outline, widget.box, size));
  }
  return picture;
}

function widgetRow(widget) {
  const evidence = widget.marks.map((mark) => html("div", {}, chip(mark), " ", mark[2]));
  const row = html("tr", {}, html("th", {}, widget.name), html("td", {}, ...evidence));
  const light = (on) => () => [row, widget.outline].forEach((e) => e.classList.toggle("lit", on));
  row.onpointerenter = widget.outline.onpointerenter = light(true);
  row.onpointerleave = widget.outline.onpointerleave = light(false);
  widget.outline.onclick = () => row.scrollIntoView({ block: "nearest" });
  return row;
}

function screenButton(number) {
  return html("button", { onclick: () => openViewer({ screen: number }) }, screens[number].name);
}

function routeTo(number) {
  const passed = [];
  for (let at = number; at !== null; at = screens[at].parent) passed.unshift(at);
  const arrival = (at) => (at === number ? [] : [" → ", screenButton(at)]);
  const items = passed.flatMap((at) => {
    const lines = screens[at].steps.map((words) => html("li", {}, words));
    lines.at(-1).append(...arrival(at));
    return lines;
  });
  return [html("h4", {}, "Route from the start"), html("ol", { className: "route" }, ...items)];
}

function waysList(title, ways) {
  const item = ([number, action]) => html("li", {}, screenButton(number), " ", action);
  if (!ways.length) return [];
  return [html("h4", {}, title), html("ul", { className: "ways" }, ...ways.map(item))];
}

function findingLink(id) {
  const finding = byId(`finding-${id}`);
  const onclick = () => {
    viewer.close();
    finding.open = true;
  };
  const title = finding.querySelector("h3").textContent;
  return html("a", { className: "notice", href: `#${finding.id}`, onclick }, title);
}

function drawScreen(number) {
  const screen = screens[number];
  const picture = pictureOf(screen, { labelled: true });
  const onward = ({ exits }) => exits.filter(([, , isBack]) => !isBack);
  const entrances = screens
    .flatMap((from, position) => onward(from).map(([to, action]) => [position, action, to]))
    .filter(([from, , to]) => to === number && from !== screen.parent);
  const backs = screen.exits.filter(([, , isBack]) => isBack).map(([to]) => [to, ""]);
  const facts = html(
    "div",
    {},
    ...screen.findings.map(findingLink),
    ...routeTo(number),
    html("h4", {}, screen.widgets.length ? "Widgets" : "No widget with a gesture was recorded"),
    html("table", {}, ...screen.widgets.map(widgetRow)),
    ...waysList("Leads to", onward(screen)),
    ...waysList("Back leads to", backs),
    ...waysList("Also reached from", entrances),
  );
  const sketched = screen.size && !screen.picture && "drawn from its layout";
  const remarks = [screen.short, screen.window !== "activity" && screen.window, sketched];
  const note = html("span", { className: "note" }, remarks.filter(Boolean).join(", "));
  const heading = html("h3", {}, screen.name, " ", note);
  showInViewer(heading, html("div", { className: "screen" }, picture, facts));
}

