/** A tree that grows in place: Plotly draws its lines, and its text lies over them. */
import type { Layout } from "plotly.js";
import { h, toggle, typeSize, wantsStillness } from "../../dom";
import { type Lighting, lightNumbers } from "../../lighting";
import type { Scene } from "../../scene";
import type { Panel } from "../panel";
import { Plot, plain, type Trace } from "../plot";
import { Spotlight } from "../spotlight";
import { Tour, type Zoom } from "../tour";
import { zoomedTo } from "../zoom";
import { Lettering } from "./lettering";
import { NoteLayer } from "./notes";
import { type Geometry, Shape, type TreeSpec } from "./shape";
import { lightTraces, treeTraces } from "./traces";
import { Viewport } from "./viewport";
import { TreeWords } from "./words";

const MOST_TIPS_WITHOUT_ZOOM = 25;
const AXIS_EM = 3;

export class TreePanel implements Panel<TreeSpec> {
  readonly side = "drawing";
  #plot = new Plot(() => this.#redraw());
  #labels = h("div", { class: "ps-labels" });
  #picture = h("div", { class: "ps-picture", role: "img" }, this.#plot.element, this.#labels);
  #notes = new NoteLayer();
  #tour = new Tour();
  #stage = h("div", { class: "ps-canvas" }, this.#picture, this.#tour.element, this.#notes.element);
  #spotlight = new Spotlight(this.#stage);
  #caption = h("div", { class: "ps-caption" });
  #layouts = h("div");
  readonly element = h(
    "div",
    { class: "ps-tree" },
    h("div", { class: "ps-bar" }, this.#caption, this.#layouts),
    this.#stage,
  );
  #layoutName = "";
  #last?: { spec: TreeSpec; scene: Scene; lighting: Lighting };
  #drawn?: { look: string; shape: Shape; view: Viewport; traces: Trace[]; isLit: boolean };

  heightEm(spec: TreeSpec, scene: Scene): number {
    const { tips } = scene.part<Geometry>(spec.geometry);
    return Math.max(23, 2.2 * tips + 4);
  }

  needsWidth(spec: TreeSpec, scene: Scene): boolean {
    return spec.boldNames || scene.part<Geometry>(spec.geometry).shapeOnly;
  }

  draw(spec: TreeSpec, scene: Scene, lighting: Lighting) {
    const geometry = scene.part<Geometry>(spec.geometry);
    const names = Object.keys(geometry.layouts);
    const layoutName = names.includes(this.#layoutName) ? this.#layoutName : names[0];
    this.#last = { spec, scene, lighting };
    this.#drawBar(spec, geometry, layoutName);

    const { clientWidth: width, clientHeight: height } = this.#stage;
    const em = typeSize(this.#stage);
    const { frame, palette, fractions, lesson } = scene;
    const { zoom } = this.#plot;
    const keys = [...Object.values(spec.numbers), ...spec.notes.flatMap(({ cells }) => cells)];
    const marks = keys.map((key) => [frame.marks[key], scene.text(key)]);
    const size = [width, height, em, layoutName, zoom];
    const look = JSON.stringify([
      spec,
      frame.nodeMarks,
      marks,
      size,
      palette,
      fractions,
      lesson.revision,
    ]);
    if (look === this.#drawn?.look) return this.light(scene, lighting);

    const shape = new Shape(spec, geometry, geometry.layouts[layoutName]);
    const foot = geometry.heightAxis ? AXIS_EM * em : 0;
    const view = new Viewport(shape, width, height - foot, em, palette.font, zoom);
    const { elements, leaders, notes } = new Lettering(shape, view, scene);
    const traces = treeTraces(shape, scene, em, leaders);
    this.#drawn = { look, shape, view, traces, isLit: true };
    this.#spotlight.place(shape.nodes.map((node) => [node, view.pixel(shape.at(node))]));
    this.light(scene, lighting);
    this.#labels.replaceChildren(...elements);
    this.#notes.draw(notes);
    this.#picture.ariaLabel = TreeWords.summary(shape);
    this.#tour.offer(
      `${spec.title || "The tree"}, node by node`,
      () => new TreeWords(shape).stops(this.#last?.scene ?? scene),
      {
        zoom: geometry.tips > MOST_TIPS_WITHOUT_ZOOM ? this.#zoom : undefined,
      },
    );
    if (scene.advanced && !wantsStillness()) this.#grow();
  }

  prepare(spec: TreeSpec, scene: Scene) {
    if (spec.geometry !== this.#drawn?.shape.spec.geometry) return;
    const { shape: now, view } = this.#drawn;
    const shape = new Shape(spec, now.geometry, now.layout);
    const traces = treeTraces(shape, scene, view.em, new Lettering(shape, view, scene).leaders);
    this.#plot.prepare(traces, view.ranges, scene.palette, layout(shape, view, scene));
  }

  light(scene: Scene, lighting: Lighting) {
    if (!this.#drawn || !this.#last) return;
    this.#last.lighting = lighting;
    const { shape, view, traces, isLit } = this.#drawn;
    this.#spotlight.show(lighting.node, (node) => shape.about(node));
    const lights = lightTraces(shape, scene, lighting, view.em);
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

  #zoom: Zoom = (node, times) => {
    if (!this.#drawn || (times === 1 && !this.#plot.zoom)) return;
    const { shape, view } = this.#drawn;
    const whole = new Viewport(shape, view.width, view.height, view.em, view.font).ranges;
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

  #drawBar(
    { title }: TreeSpec,
    { tips, layouts, rooted, shapeOnly }: Geometry,
    layoutName: string,
  ) {
    const hints = [
      !rooted && layouts[layoutName].elbows && "the base is arbitrary",
      tips > MOST_TIPS_WITHOUT_ZOOM && "drag to zoom",
      this.#plot.zoom && "double-click to reset",
    ];
    this.#caption.replaceChildren(title, h("small", {}, hints.filter(Boolean).join(" · ")));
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
  const dragmode = geometry.tips > MOST_TIPS_WITHOUT_ZOOM && "zoom";
  const { width, height, em } = view;
  if (!geometry.heightAxis) return { width, height, dragmode };
  const font = { size: 0.85 * em };
  return {
    width,
    height: height + AXIS_EM * em,
    dragmode,
    margin: { l: 0, r: 0, t: 0, b: AXIS_EM * em },
    xaxis: {
      visible: true,
      title: { text: plain(geometry.heightAxis), font, standoff: 0.2 * em },
      tickfont: font,
      gridcolor: palette.rule,
      zeroline: false,
      exponentformat: "e",
      ...view.heightTicks(),
    },
  };
}
