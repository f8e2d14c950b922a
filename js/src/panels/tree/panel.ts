/** A tree that grows in place: Plotly draws its lines, and its text lies over them. */
import type { Layout } from "plotly.js";
import { h, toggle, typeSize, wantsStillness } from "../../dom";
import { FoundInTree } from "../../find/in-tree";
import { type Lighting, lightNumbers } from "../../lighting";
import type { Scene } from "../../scene";
import type { Words } from "../../shown-names";
import type { Panel } from "../panel";
import { Plot, plain, type Trace } from "../plot";
import { Spotlight } from "../spotlight";
import { Tour, type Zoom } from "../tour";
import { zoomedTo } from "../zoom";
import { type Arrangement, arrange, overflows } from "./arrangement";
import { Foot } from "./foot";
import { GripLayer } from "./grips";
import { leadersOf, lettering } from "./lettering";
import { NoteLayer } from "./notes";
import { type Geometry, MOST_TIPS_FULLY_LABELLED, Shape, type TreeSpec } from "./shape";
import { TargetLayer } from "./targets";
import { lightTraces, treeTraces } from "./traces";
import { type Room, Viewport } from "./viewport";
import { TreeWords } from "./words";

/** The smallest type: for the back of a hall, for a desk, and for the names on a large tree. */
const [FULL_SCREEN_PX, SMALL_TREE_PX, LARGE_TREE_PX] = [14, 11, 8.5];

const zooms = ({ tips }: Geometry) => tips > MOST_TIPS_FULLY_LABELLED;

export class TreePanel implements Panel<TreeSpec> {
  readonly side = "drawing";
  #plot = new Plot(() => this.#redraw());
  #labels = h("div", { class: "ps-labels" });
  #picture = h("div", { class: "ps-picture", role: "img" }, this.#plot.element, this.#labels);
  #notes = new NoteLayer();
  #tour = new Tour();
  #targets = new TargetLayer();
  #grips = new GripLayer();
  #stage = h(
    "div",
    { class: "ps-canvas" },
    this.#picture,
    this.#tour.element,
    this.#notes.element,
    this.#targets.element,
    this.#grips.element,
  );
  #window = h("div", { class: "ps-tree-window" }, this.#stage);
  #foot = new Foot(() => this.#redraw());
  #spotlight = new Spotlight(this.#stage);
  #found = new FoundInTree(this.#stage);
  #caption = h("div", { class: "ps-caption" });
  #layouts = h("div");
  readonly element = h(
    "div",
    { class: "ps-tree" },
    h("div", { class: "ps-bar" }, this.#caption, this.#layouts),
    this.#window,
    this.#foot.element,
  );
  #layoutName = "";
  #last?: { spec: TreeSpec; scene: Scene; lighting: Lighting };
  /** Placing the labels of a close-up takes much of a frame. */
  #prepared?: { look: string; arranged: [string, Arrangement] };
  #drawn?: {
    look: string;
    room: Room;
    shape: Shape;
    view: Viewport;
    traces: Trace[];
    isLit: boolean;
  };

  heightEm(spec: TreeSpec, scene: Scene): number {
    const { tips } = scene.part<Geometry>(spec.geometry);
    return Math.max(23, 2.2 * tips + 4);
  }

  needsWidth(spec: TreeSpec, scene: Scene): boolean {
    return spec.boldNames || scene.part<Geometry>(spec.geometry).shapeOnly;
  }

  draw(spec: TreeSpec, scene: Scene, lighting: Lighting) {
    const geometry = scene.part<Geometry>(spec.geometry);
    this.#last = { spec, scene, lighting };
    this.element.classList.toggle("ps-large", zooms(geometry));
    const hasTallRows = Object.values(geometry.layouts).some((each) => each.hasTallRows);
    this.element.classList.toggle("ps-tall-rows", hasTallRows);
    const room = this.#room(geometry, scene);
    this.#follow(spec, scene, room);
    const look = this.#look(spec, scene, room);
    if (look === this.#drawn?.look) return this.light(scene, lighting);

    const prepared = this.#prepared?.look === look && this.#prepared.arranged;
    const [layoutName, arrangement] = prepared || this.#arranged(spec, scene, room);
    const { shape, view } = arrangement;
    const { labels, notes } = lettering(arrangement, scene);
    const traces = treeTraces(shape, scene, room.em, leadersOf(arrangement));
    this.#drawn = { look, room, shape, view, traces, isLit: true };
    this.#drawBar(scene.names.namesIn(spec.title), geometry, layoutName);
    this.#size(arrangement, room);
    this.#foot.draw(arrangement, room);
    this.#spotlight.place(shape.nodes.map((node) => [node, view.pixel(shape.at(node))]));
    this.light(scene, lighting);
    this.#labels.replaceChildren(...labels);
    this.#notes.draw(notes);
    this.#targets.draw(arrangement, scene);
    this.#grips.draw(arrangement, scene);
    this.#notes.element.inert = Boolean(spec.targets?.some(({ part }) => part === "branch"));
    this.#picture.ariaLabel = TreeWords.summary(shape);
    this.#tour.offer(
      `${spec.title || "The tree"}, node by node`,
      () => new TreeWords(shape).stops(this.#last?.scene ?? scene),
      { zoom: zooms(geometry) ? this.#zoom : undefined },
    );
    const marked = Object.keys(scene.frame.nodeMarks).map(Number);
    this.#scrollTo([...this.#found.lineage(shape), ...marked, ...spec.fresh][0]);
    this.#found.draw(view, scene, this.#labels);
    if (scene.advanced && !wantsStillness()) this.#grow();
  }

  prepare(spec: TreeSpec, scene: Scene) {
    const geometry = scene.part<Geometry>(spec.geometry);
    if (!this.#drawn || (zooms(geometry) && spec.geometry !== this.#drawn.shape.spec.geometry))
      return;
    const { room } = this.#drawn;
    const arranged = this.#arranged(spec, scene, room);
    if (zooms(geometry)) this.#prepared = { look: this.#look(spec, scene, room), arranged };
    const [, arrangement] = arranged;
    const { shape, view } = arrangement;
    const traces = treeTraces(shape, scene, view.room.em, leadersOf(arrangement));
    this.#plot.prepare(traces, view.ranges, scene.palette, layout(shape, view, scene));
  }

  light(scene: Scene, lighting: Lighting) {
    if (!this.#drawn || !this.#last) return;
    this.#last.lighting = lighting;
    const { shape, view, traces, isLit } = this.#drawn;
    if (!this.#window.matches(":hover")) this.#scrollTo(lighting.node);
    this.#spotlight.show(this.#own(lighting.node, shape), (node) => shape.about(node));
    const lights = lightTraces(shape, scene, lighting, view.room.em);
    if (lights.length === 0 && !isLit) return;
    this.#drawn.isLit = lights.length > 0;
    this.#plot.draw([...traces, ...lights], view.ranges, scene.palette, layout(shape, view, scene));
  }

  optionFor(number: HTMLElement) {
    return this.#notes.optionFor(number);
  }

  dispose() {
    this.#plot.dispose();
  }

  /** Among drawings of several shapes, a node with no name is another in each. */
  #own(node: number | undefined, { geometry }: Shape): number | undefined {
    const isElsewhere = !this.#stage.matches(":hover, :focus-within");
    return geometry.shapeOnly && isElsewhere && !geometry.names[node ?? 0] ? undefined : node;
  }

  /** All that a drawing depends on. */
  #look(spec: TreeSpec, scene: Scene, room: Room): string {
    const { frame, palette, fractions, lesson } = scene;
    const wishes = { zoom: this.#plot.zoom, ...this.#foot.wishes };
    const keys = [...Object.values(spec.numbers), ...spec.notes.flatMap(({ cells }) => cells)];
    const marks = keys.map((key) => [frame.marks[key], scene.text(key)]);
    return JSON.stringify([
      spec,
      frame.nodeMarks,
      marks,
      [room, wishes, this.#layoutName, scene.found?.label],
      palette,
      fractions,
      lesson.revision,
    ]);
  }

  #room(geometry: Geometry, { palette }: Scene): Room {
    const atDesk = zooms(geometry) ? LARGE_TREE_PX : SMALL_TREE_PX;
    return {
      width: this.#window.offsetWidth,
      height: this.#window.offsetHeight,
      em: typeSize(this.#window),
      font: palette.font,
      smallestType: this.#window.closest(":fullscreen") ? FULL_SCREEN_PX : atDesk,
    };
  }

  /** In the layout that the user picked, or else in the first that needs no scrolling. */
  #arranged(spec: TreeSpec, scene: Scene, room: Room): [string, Arrangement] {
    const geometry = scene.part<Geometry>(spec.geometry);
    const wishes = { zoom: zooms(geometry) ? this.#plot.zoom : undefined, ...this.#foot.wishes };
    const drawnIn = (name: string): [string, Arrangement] => [
      name,
      arrange(new Shape(spec, geometry, geometry.layouts[name]), scene, room, wishes),
    ];
    if (this.#layoutName in geometry.layouts) return drawnIn(this.#layoutName);
    const [first, second] = Object.keys(geometry.layouts);
    const drawn = drawnIn(first);
    const isCramped = !drawn[1].shape.layout.elbows && overflows(drawn[1], room);
    return second && isCramped ? drawnIn(second) : drawn;
  }

  /** A tree larger than its panel scrolls. */
  #size(arrangement: Arrangement, room: Room) {
    const { width, height } = arrangement.view.room;
    const scrolls = overflows(arrangement, room);
    this.#window.classList.toggle("ps-scrolls", scrolls);
    this.#stage.style.cssText = scrolls ? `width:${width}px;height:${height}px` : "";
  }

  #scrollTo(node: number | undefined) {
    const window = this.#window;
    if (!this.#drawn || node === undefined || !window.classList.contains("ps-scrolls")) return;
    const { shape, view, room } = this.#drawn;
    if (!shape.nodes.includes(node)) return;
    const [x, y] = view.pixel(shape.at(node));
    const towards = (at: number, from: number, span: number) =>
      Math.abs(at - from - span / 2) < 0.4 * span ? from : at - span / 2;
    window.scrollTo(
      towards(x, window.scrollLeft, room.width),
      towards(y, window.scrollTop, room.height),
    );
  }

  #follow(spec: TreeSpec, scene: Scene, room: Room) {
    const setting = JSON.stringify([spec.geometry, this.#layoutName, room, this.#foot.wishes]);
    this.#plot.zoom = this.#found.zoom(this.#plot.zoom, scene, setting, () => {
      this.#plot.zoom = undefined;
      return this.#arranged(spec, scene, room)[1].view;
    });
  }

  #zoom: Zoom = (node, times) => {
    if (!this.#drawn || !this.#last || (times === 1 && !this.#plot.zoom)) return;
    const { shape, view } = this.#drawn;
    const whole = new Viewport(shape, this.#last.scene.names, view.room).ranges;
    const point = node === undefined ? undefined : shape.at(node);
    const zoom = times ? zoomedTo(whole, view.ranges, point, times) : undefined;
    // Rows are only spread apart, so that each branch can still be followed to its parent.
    this.#plot.zoom = zoom && shape.layout.elbows ? { x: whole.x, y: zoom.y } : zoom;
    this.#redraw();
  };

  #redraw() {
    if (!this.#last) return;
    const { spec, scene, lighting } = this.#last;
    this.draw(spec, scene, lighting);
    lightNumbers(this.element, lighting);
  }

  #drawBar(title: Words, { layouts, rooted, shapeOnly }: Geometry, layoutName: string) {
    const hints = [
      !rooted && layouts[layoutName].elbows && "the base is arbitrary",
      this.#plot.zoom && "double-click to reset",
    ];
    this.#caption.replaceChildren(...title, h("small", {}, hints.filter(Boolean).join(" · ")));
    this.#caption.classList.toggle("ps-headline", shapeOnly);
    const names = Object.keys(layouts).sort().reverse();
    if (this.#layouts.dataset.layout === `${layoutName} of ${names}`) return;
    this.#layouts.dataset.layout = `${layoutName} of ${names}`;
    const pick = (name: string) => {
      this.#layoutName = name;
      this.#plot.zoom = undefined;
      this.#redraw();
      this.#layouts.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    };
    this.#layouts.replaceChildren(
      names.length > 1 ? toggle("Layout", names, layoutName, pick) : "",
    );
  }

  #grow() {
    for (const path of this.#plot.element.querySelectorAll<SVGPathElement>(".tracefresh path")) {
      const length = path.getTotalLength();
      const dashes = [`0 ${length}`, `${length} 0`];
      path.animate({ strokeDasharray: dashes }, { duration: 450, easing: "ease-out" });
    }
  }
}

function layout({ geometry }: Shape, view: Viewport, { palette }: Scene): Partial<Layout> {
  const dragmode = zooms(geometry) && "zoom";
  const { width, height, em, smallestType } = view.room;
  if (!view.hasAxis) return { width, height, dragmode };
  const font = { size: Math.max(smallestType, 0.85 * em) };
  return {
    width,
    height,
    dragmode,
    margin: { l: 0, r: 0, t: 0, b: height - view.height },
    xaxis: {
      visible: true,
      title: { text: plain(geometry.heightAxis), font, standoff: 0.2 * em },
      tickfont: font,
      gridcolor: palette.rule,
      zeroline: false,
      exponentformat: "power",
      ...view.heightTicks(),
    },
  };
}
