// The app's screen: its picture, the marks on it, and what the mouse does there.

import { byId } from "./panels.js";

const MAX_MS = 60000;
const PINCH_PX = 300;
const WHEEL_PX = 400;
const WHEEL_PAUSE_MS = 150;

function shape(name, className, attributes) {
  const made = document.createElementNS(byId("marks").namespaceURI, name);
  for (const [key, value] of Object.entries({ class: className, ...attributes })) made.setAttribute(key, value);
  return made;
}

const box = (className, [x, y, width, height]) => shape("rect", className, { x, y, width, height });
const within = (factor) => Math.min(Math.max(factor, 0.1), 10);

export class Screen {
  mode = "touch";
  views = [];
  picked = null;
  #size = [1, 1];
  #hovered = null;
  #drag = null;
  #wheel = null;

  /** `send` takes a request for the app, and `pick` a view. */
  constructor(send, pick) {
    const area = byId("screen");
    area.oncontextmenu = (event) => event.preventDefault();
    area.onpointerdown = (event) => {
      if (event.button === 2 || this.mode === "pick") {
        pick(this.#viewAt(this.#placeOf(event)));
      } else if (event.button === 0) {
        area.setPointerCapture(event.pointerId);
        this.#drag = { began: event.timeStamp, path: [], pinches: event.shiftKey || this.mode === "pinch" };
        this.#follow(event);
      }
    };
    area.onpointermove = (event) => {
      if (this.#drag) this.#follow(event);
      else if (this.mode === "pick") this.hover(this.#viewAt(this.#placeOf(event)));
    };
    area.onpointerup = (event) => {
      if (!this.#drag) return;
      this.#follow(event);
      const { path, pinches } = this.#drag;
      const [, x, y] = path[0];
      send(pinches ? { do: "pinch", x, y, factor: this.#factor() } : { do: "drag", path });
      area.onpointercancel();
    };
    area.onpointercancel = () => {
      this.#drag = null;
      this.draw();
    };
    area.onpointerleave = () => this.hover(null);
    area.addEventListener("wheel", (event) => this.#turnWheel(event, send), { passive: false });
  }

  get isHeld() {
    return Boolean(this.#drag ?? this.#wheel);
  }

  resize([width, height]) {
    this.#size = [width, height];
    byId("screen").style.setProperty("--shape", width / height);
    byId("marks").setAttribute("viewBox", `0 0 ${width} ${height}`);
    document.querySelector("main").classList.toggle("wide", width > height);
  }

  async showPicture(png) {
    const picture = byId("picture");
    picture.hidden = !png;
    if (png) {
      picture.src = `data:image/png;base64,${png}`;
      await picture.decode().catch(() => { picture.hidden = true; });
    }
  }

  hover(view) {
    this.#hovered = view;
    this.draw();
  }

  draw() {
    const marks = byId("picture").hidden ? this.views.flatMap((view) => this.#outlineOf(view)) : [];
    if (this.picked) marks.push(box("picked", this.picked.bounds));
    if (this.#hovered) marks.push(box("hovered", this.#hovered.bounds));
    if (this.#drag) marks.push(shape("polyline", "trail", { points: this.#trail().join(" ") }));
    byId("marks").replaceChildren(...marks);
  }

  #outlineOf({ bounds, text }) {
    const label = shape("text", "", { x: bounds[0] + 12, y: bounds[1] + bounds[3] / 2 + 10 });
    label.textContent = text;
    return [box("outline", bounds), label];
  }

  #trail() {
    const { path, pinches } = this.#drag;
    const [, x, y] = path[0];
    const reach = 100 * this.#factor();
    return pinches ? [[x - reach, y], [x + reach, y]] : [[x, y], ...path.map((each) => each.slice(1))];
  }

  /** Right or up spreads the fingers. */
  #factor() {
    const { path } = this.#drag;
    const [[, x, y], [, endX, endY]] = [path[0], path.at(-1)];
    return within(2 ** ((endX - x + y - endY) / PINCH_PX));
  }

  #follow(event) {
    const time = Math.min(Math.round(event.timeStamp - this.#drag.began), MAX_MS);
    this.#drag.path.push([time, ...this.#placeOf(event)]);
    this.draw();
  }

  /** A browser reports a pinch on a touchpad as the wheel with Ctrl. */
  #turnWheel(event, send) {
    event.preventDefault();
    clearTimeout(this.#wheel?.timer);
    const turned = (this.#wheel?.turned ?? 0) + event.deltaY;
    const [x, y] = this.#placeOf(event);
    const end = y - Math.sign(turned) * Math.min(Math.max(Math.abs(turned) * 2, 100), this.#size[1] / 2);
    const request = event.ctrlKey
      ? { do: "pinch", x, y, factor: within(2 ** (-turned * 4 / WHEEL_PX)) }
      : { do: "drag", path: [[0, x, y], [160, x, end], [280, x, end]] };
    const timer = setTimeout(() => {
      this.#wheel = null;
      if (turned !== 0) send(request);
    }, WHEEL_PAUSE_MS);
    this.#wheel = { turned, timer };
  }

  #placeOf({ clientX, clientY }) {
    const { left, top, width, height } = byId("screen").getBoundingClientRect();
    return [(clientX - left) / width * this.#size[0], (clientY - top) / height * this.#size[1]];
  }

  /** The smallest one there, of the topmost window. */
  #viewAt([x, y]) {
    const around = this.views.filter(({ bounds: [left, top, width, height] }) =>
      x >= left && x < left + width && y >= top && y < top + height);
    const area = ({ bounds }) => bounds[2] * bounds[3];
    return around.slice(around.findLastIndex((each) => each.depth === 0))
      .reduce((best, each) => (best && area(best) < area(each) ? best : each), null);
  }
}
