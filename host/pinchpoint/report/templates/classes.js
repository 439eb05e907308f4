// Coverage by class: a table to sort and search, shown a page at a time.

const PAGE_ROWS = 12;

const share = (covered, total) => (total ? covered / total : 0);
const missed = ([covered, total, entered, methods]) => (total ? total - covered : methods - entered);
const ORDERS = {
  name: ([a], [b]) => a.localeCompare(b),
  instructions: ([, a], [, b]) => share(b[0], b[1]) - share(a[0], a[1]),
  methods: ([, a], [, b]) => share(b[2], b[3]) - share(a[2], a[3]),
  missed: ([, a], [, b]) => missed(b) - missed(a),
};

function shareCell(covered, total, className) {
  const value = share(covered, total);
  const title = `${covered} of ${total}`;
  const content = total ? [html("progress", { value }), `${Math.floor(100 * value)}%`] : [];
  return html("td", { className: `share ${className}`, title }, ...content);
}

function classRow([name, counts]) {
  return html(
    "tr",
    { tabIndex: -1 },
    html("th", { className: "name" }, name),
    shareCell(counts[0], counts[1], ""),
    shareCell(counts[2], counts[3], "wide"),
    html("td", { className: "number" }, missed(counts).toLocaleString("en")),
  );
}

function setUpClasses() {
  const [table, more] = [byId("classes"), byId("more-classes")];
  const [search, body] = [table.querySelector("input"), table.querySelector("tbody")];
  const headings = table.querySelectorAll("thead button");
  let [order, direction, limit] = ["missed", 1, PAGE_ROWS];
  const draw = () => {
    // A nested class is in the row of the class around it.
    const wanted = wantedIn(search).replaceAll("/", ".").replace(/(?<=.)\$.*/, "");
    const rows = classes.filter(([, , name, kinds]) =>
      anyHas([name, ...kinds.flatMap(namesOfGesture)], wanted),
    );
    rows.sort((a, b) => direction * ORDERS[order](a, b));
    body.replaceChildren(...rows.slice(0, limit).map(classRow));
    byId("no-class").hidden = rows.length > 0;
    more.hidden = rows.length <= limit;
    more.textContent = `Show more of the ${rows.length.toLocaleString("en")}`;
    const way = (direction === 1) === (order === "name") ? "ascending" : "descending";
    for (const each of headings) each.parentNode.ariaSort = each.value === order ? way : null;
  };
  for (const heading of headings) {
    heading.onclick = () => {
      [order, direction] = [heading.value, heading.value === order ? -direction : 1];
      draw();
    };
  }
  more.onclick = () => {
    const shown = limit;
    limit *= 4;
    draw();
    // The button has moved far down, or is gone, so reading goes on at the first new row.
    body.rows[shown].focus();
  };
  follow([search], draw);
}

setUpClasses();
