/** A tree in plain SVG, whose nodes and branches can be clicked, dragged and reached by keys.
 * It knows nothing of what they do: it reports, and is then given the next shape. */
import { h, setAttribute, svg, typeSize, wantsStillness } from "../dom";
import { textWidth } from "../panels/labels";
import { inShort, type Layout, type Line, layOut, type Point, type Shape } from "./layout";
import { between, lineBetween, motion, nearestOn } from "./motion";
import { EM, Parts, pathOf } from "./parts";

export type { Note, Shape, SketchNode } from "./layout";

/** A node, or the branch above it. A root's branch is its stem. */
export interface Target {
  id: number;
  part: "node" | "branch";
}

export interface Handler {
  /** What a click would do, as its accessible name. Without one it cannot be clicked. */
  offer(target: Target): string | undefined;
  pick(target: Target): void;
  /** The mouse or the focus has come to something, or left. */
  point?(target?: Target): void;
  /** The branches that a node's own may be dragged to. Asked as a drag begins. */
  landings?(id: number): number[];
  drop?(id: number, onto: number): void;
}

/** See styles/sketch.css. */
export type Look = "picked" | "lit" | "faint" | "wrong" | "ringed" | "fresh";

const MOVE_MS = 600;
/** It shrinks to fit until its names are this small, and then scrolls. */
const SMALLEST_PX = 12.5;
/** In ems: how far a press must travel to be a drag, and how near a branch it must end. */
const [SLACK, NEAR] = [0.5, 2];
const KEYS: Record<string, (at: number) => number> = {
  ArrowDown: (at) => at + 1,
  ArrowRight: (at) => at + 1,
  ArrowUp: (at) => Math.max(0, at - 1),
  ArrowLeft: (at) => Math.max(0, at - 1),
  Home: () => 0,
  End: () => -1,
};

const apart = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function targetOf(element: EventTarget | null): Target | undefined {
  const { id, part } = (element as Element).closest<SVGElement>("[data-part]")?.dataset ?? {};
  return id ? { id: Number(id), part: part as Target["part"] } : undefined;
}

export class Sketch {
  #layers = [svg("g"), svg("g"), svg("g", { "aria-hidden": "true" })];
  #leaving = svg("path", { class: "ps-sketch-line" });
  #thread = svg("path", { class: "ps-sketch-thread" });
  #svg = svg("svg", { role: "group" }, this.#leaving, ...this.#layers, this.#thread);
  readonly element = h("div", { class: "ps-sketch" }, this.#svg);
  #parts = new Map<number, Parts>();
  #shape?: Shape;
  #layout?: Layout;
  #view = [0, 0];
  #room = "";
  #frame = 0;
  #stops: SVGElement[] = [];
  #drag?: { id: number; from: Point; landings?: number[]; onto?: number };
  #resizes = new ResizeObserver(() =>
    requestAnimationFrame(() => this.#room !== this.#roomNow() && this.#arrange(false)),
  );

  /** With `fills` it takes the height that CSS gives its element; otherwise what it needs. */
  constructor(
    label: string,
    private handler: Handler,
    private fills = false,
  ) {
    const drawing = this.#svg;
    drawing.ariaLabel = label;
    drawing.addEventListener("click", ({ target }) => this.#pick(target));
    drawing.addEventListener("keydown", (event) => this.#press(event));
    drawing.addEventListener("pointerdown", (event) => this.#hold(event));
    drawing.addEventListener("pointermove", (event) => this.#pull(event));
    drawing.addEventListener("pointerup", () => this.#release(true));
    drawing.addEventListener("pointercancel", () => this.#release(false));
    drawing.addEventListener("pointerover", ({ target }) => handler.point?.(targetOf(target)));
    drawing.addEventListener("pointerleave", () => handler.point?.());
    // On the holder, since Chromium makes a tab stop of any SVG element that listens for focus.
    this.element.addEventListener("focusin", ({ target }) => {
      this.#rove(target as SVGElement);
      handler.point?.(targetOf(target));
    });
    this.element.addEventListener("focusout", () => handler.point?.());
    // Browsers do not all honour touch-action on the parts of an SVG.
    const keepStill = (event: Event) => this.#drag && event.cancelable && event.preventDefault();
    this.element.addEventListener("touchmove", keepStill, { passive: false });
    this.#resizes.observe(this.element);
  }

  /** Moves there from the shape before. */
  draw(shape: Shape) {
    const isSame = JSON.stringify(shape) === JSON.stringify(this.#shape);
    this.#shape = shape;
    if (isSame && this.#room === this.#roomNow()) this.refresh();
    else this.#arrange(!isSame && !wantsStillness());
  }

  /** Gives a look to these nodes and branches, and takes it from all others. */
  mark(look: Look, nodes: number[], branches: number[] = []) {
    for (const [id, { node, branch }] of this.#parts) {
      node.toggleAttribute(`data-${look}`, nodes.includes(id));
      branch.toggleAttribute(`data-${look}`, branches.includes(id));
    }
  }

  /** Asks the handler again what can be clicked. */
  refresh() {
    const [stops, hadFocus] = [this.#stops, this.#svg.matches(":focus-within")];
    const current = stops.findIndex((each) => each.getAttribute("tabindex") === "0");
    this.#stops = [];
    for (const [id, { name, children }] of this.#layout?.nodes ?? []) {
      for (const part of ["branch", "node"] as const) {
        const element = (this.#parts.get(id) as Parts)[part];
        const offer = this.handler.offer({ id, part });
        const tip = part === "node" && children.length === 0 ? name?.join("") : undefined;
        setAttribute(element, "role", offer ? "button" : tip && "img");
        setAttribute(element, "aria-label", offer ?? tip);
        if (offer) this.#stops.push(element);
        else element.removeAttribute("tabindex");
      }
    }
    const next = this.#stops.includes(stops[current]) ? stops[current] : this.#stops[0];
    this.#rove(next);
    if (hadFocus) next?.focus({ preventScroll: true });
  }

  focus(target?: Target) {
    const wanted = target && this.#parts.get(target.id)?.[target.part];
    (wanted && this.#stops.includes(wanted) ? wanted : this.#stops[0])?.focus();
  }

  /** Scrolls the drawing alone, and not the page. */
  reveal(id: number) {
    const [x, y] = (this.#layout?.nodes.get(id)?.at ?? [0, 0]).map((em) => em * this.#view[2]);
    this.element.scrollTo(x - this.element.clientWidth / 2, y - this.element.clientHeight / 2);
  }

  dispose() {
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frame);
  }

  #roomNow() {
    const { element } = this;
    return `${element.offsetWidth} ${this.fills && element.offsetHeight} ${typeSize(element)}`;
  }

  #arrange(moves: boolean) {
    if (!this.#shape) return;
    const { element } = this;
    this.#room = this.#roomNow();
    const type = typeSize(element) || EM;
    const { fontFamily } = getComputedStyle(element);
    const measure = (text: string) => textWidth(text, fontFamily);
    const room: Point = [element.offsetWidth / type, this.fills ? element.offsetHeight / type : 0];
    const least = Math.min(1, SMALLEST_PX / type);
    const [before, whole] = [this.#layout, layOut(this.#shape, room, measure)];
    const layout =
      least * whole.width > room[0] ? layOut(inShort(this.#shape), room, measure) : whole;
    this.#layout = layout;
    const fit = Math.min(1, room[0] / layout.width, this.fills ? room[1] / layout.height : 1);
    const scale = type * Math.max(fit, least);
    const hadFocus = this.#svg.matches(":focus-within");
    for (const [id, parts] of this.#parts) {
      if (layout.nodes.has(id)) continue;
      for (const each of parts.all) each.remove();
      this.#parts.delete(id);
    }
    for (const [id, node] of layout.nodes) {
      const parts = this.#parts.get(id) ?? new Parts(id);
      if (!this.#parts.has(id))
        for (const [at, part] of parts.all.entries()) this.#layers[at].append(part);
      this.#parts.set(id, parts);
      parts.write(node, measure(node.name?.join("") ?? ""));
    }
    this.refresh();
    if (hadFocus && !this.#svg.matches(":focus-within")) this.focus();
    this.#travel(moves && before ? before : layout, layout, scale);
  }

  #travel(before: Layout, after: Layout, scale: number) {
    const { starts, leaving } = motion(before, after);
    const [width, height, zoom] = [after.width, after.height, scale];
    const [from, began] = [
      before === after ? [width, height, zoom] : this.#view,
      performance.now(),
    ];
    const paint = (time: number) => {
      const share = (1 - Math.cos(Math.PI * time)) / 2;
      this.#view = [width, height, zoom].map((to, at) => from[at] + share * (to - from[at]));
      const [across, down, pixels] = this.#view;
      this.#svg.setAttribute("viewBox", `0 0 ${EM * across} ${EM * down}`);
      this.#svg.style.cssText = `width:${Math.floor(pixels * across)}px;height:${Math.floor(pixels * down)}px`;
      for (const [id, { at, line }] of after.nodes) {
        const start = starts.get(id) as { at: Point; line: Line };
        const parts = this.#parts.get(id) as Parts;
        parts.move(between(start.at, at, share), lineBetween(start.line, line, share));
      }
      const going = time < 1 ? leaving : [];
      this.#leaving.setAttribute(
        "d",
        going.map((ends) => pathOf(lineBetween(...ends, share))).join(""),
      );
      this.element.toggleAttribute("data-moving", time < 1);
      if (time === 1) return;
      this.#frame = requestAnimationFrame(() =>
        paint(Math.min(1, (performance.now() - began) / MOVE_MS)),
      );
    };
    cancelAnimationFrame(this.#frame);
    paint(before === after ? 1 : 0);
  }

  #rove(to?: SVGElement) {
    if (!to || !this.#stops.includes(to)) return;
    for (const each of this.#stops) each.setAttribute("tabindex", each === to ? "0" : "-1");
  }

  #pick(element: EventTarget | null) {
    const target = targetOf(element);
    if (target && this.handler.offer(target)) this.handler.pick(target);
  }

  #press(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = this.#stops.indexOf(event.target as SVGElement);
    if (event.key === "Escape" && this.#drag) this.#release(false);
    else if (event.key === "Enter" || event.key === " ") this.#pick(event.target);
    else if (event.key in KEYS) this.#stops.at(KEYS[event.key](at))?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.#svg.getBoundingClientRect();
    return [(clientX - left) / this.#view[2], (clientY - top) / this.#view[2]];
  }

  #hold(event: PointerEvent) {
    const target = targetOf(event.target);
    const mayDrag = target && event.button === 0 && this.handler.landings?.(target.id).length;
    this.#drag = mayDrag ? { id: target.id, from: this.#pointOf(event) } : undefined;
  }

  #pull(event: PointerEvent) {
    const [drag, nodes] = [this.#drag, this.#layout?.nodes];
    const held = drag && nodes?.get(drag.id);
    if (!drag || !nodes || !held) return;
    if (event.buttons === 0) return this.#release(false);
    const point = this.#pointOf(event);
    if (!drag.landings && apart(point, drag.from) < SLACK) return;
    drag.landings ??= this.handler.landings?.(drag.id) ?? [];
    // This also keeps the click that ends a drag from what was dragged.
    this.#svg.setPointerCapture(event.pointerId);
    let [end, least] = [point, NEAR];
    drag.onto = undefined;
    for (const [id, { line }] of nodes) {
      const spot = nearestOn(line, point);
      if (apart(spot, point) >= least) continue;
      least = apart(spot, point);
      [end, drag.onto] = drag.landings.includes(id) ? [spot, id] : [point, undefined];
    }
    this.#thread.setAttribute("d", pathOf([held.at, end]));
    this.#showDrag();
  }

  #showDrag() {
    const { id: held, onto } = this.#drag ?? {};
    for (const [id, { branch }] of this.#parts) {
      setAttribute(branch, "data-drag", id === held ? "held" : id === onto && "onto");
    }
  }

  #release(isDropped: boolean) {
    const drag = this.#drag;
    this.#drag = undefined;
    this.#thread.removeAttribute("d");
    this.#showDrag();
    if (isDropped && drag?.onto !== undefined) this.handler.drop?.(drag.id, drag.onto);
  }
}
