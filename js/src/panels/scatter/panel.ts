/** Samples on a map: Plotly does the zooming, and marks, text and centres lie over it. */
import { spoken } from "../../announcer";
import { h, typeSize } from "../../dom";
import { Flag } from "../../find/flag";
import { listing } from "../../find/members";
import type { Sought } from "../../find/search";
import type { Lighting } from "../../lighting";
import { shortened } from "../../names";
import { nodeAt } from "../../pointer";
import type { Scene } from "../../scene";
import { set } from "../../shown-names";
import type { Panel } from "../panel";
import { Plot, type Point } from "../plot";
import { Spotlight } from "../spotlight";
import { type Stop, Tour, type Zoom } from "../tour";
import { zoomedTo } from "../zoom";
import { lettering, placed } from "./lettering";
import { NOISE, swatch } from "./looks";
import { lookIn, paint } from "./paint";
import type { Cloud, ScatterSpec } from "./spec";
import { MapView } from "./view";

const MOST_IN_LEGEND = 14;
const MOST_WITHOUT_ZOOM = 25;
const WORDS_EM = 5;
const MOST_CENTRES = 60;

export class ScatterPanel implements Panel<ScatterSpec> {
  readonly side = "drawing";
  #plot = new Plot(() => this.#last && this.draw(...this.#last));
  #marks = h("canvas", { class: "ps-marks" });
  #labels = h("div", { class: "ps-labels" });
  #centres = h("div", { class: "ps-centres" });
  #rings = h("div", { class: "ps-labels" });
  #picture = h(
    "div",
    { class: "ps-picture", role: "img" },
    this.#plot.element,
    this.#marks,
    this.#labels,
    this.#rings,
    this.#centres,
  );
  #tour = new Tour();
  #flag = new Flag();
  #stage = h("div", { class: "ps-canvas" }, this.#picture, this.#flag.element, this.#tour.element);
  #spotlight = new Spotlight(this.#stage);
  #caption = h("div", { class: "ps-caption" });
  #legend = h("div", { class: "ps-key" });
  readonly element = h(
    "div",
    { class: "ps-scatter" },
    h("div", { class: "ps-bar" }, this.#caption),
    this.#stage,
    this.#legend,
  );
  #last?: [ScatterSpec, Scene, Lighting];
  #sought?: Sought;
  #drawn?: { look: string; cloud: Cloud; view: MapView };

  constructor() {
    this.#stage.addEventListener("click", ({ target }) => {
      const sample = nodeAt(target);
      if (sample === undefined || !this.#last?.[0].pick) return;
      const [{ pick }, { source }] = this.#last;
      source.request({ type: "set", name: pick, value: this.#drawn?.cloud.names[sample] });
    });
  }

  heightEm(spec: ScatterSpec, scene: Scene): number {
    return scene.part<Cloud>(spec.cloud).names.length > MOST_WITHOUT_ZOOM ? 31 : 26;
  }

  needsWidth(_spec: ScatterSpec, scene: Scene): boolean {
    return scene.frame.panels.some((name) => scene.part<{ kind: string }>(name).kind === "tree");
  }

  draw(spec: ScatterSpec, scene: Scene, lighting: Lighting) {
    if (spec.cloud !== this.#last?.[0].cloud) this.#plot.zoom = undefined;
    this.#last = [spec, scene, lighting];
    const { palette } = scene;
    const cloud = scene.part<Cloud>(spec.cloud);
    const em = typeSize(this.element);
    // A map is about square, so in a wide panel its words go beside it and leave it the height.
    const isWide = this.element.clientWidth > this.element.clientHeight + WORDS_EM * em;
    this.element.dataset.wide = String(isWide);
    const { clientWidth: width, clientHeight: height } = this.#stage;
    const look = JSON.stringify([spec, width, height, em, palette, this.#plot.zoom]);
    if (look !== this.#drawn?.look) {
      const view = new MapView(cloud, width, height, em, this.#plot.zoom);
      const dragmode = cloud.names.length > MOST_WITHOUT_ZOOM && "zoom";
      this.#plot.draw([], view.ranges, palette, { width, height, dragmode });
      this.#drawn = { look, cloud, view };
      paint(this.#marks, spec, view, palette);
      this.#spotlight.place(view.pixels.entries());
      this.#drawCentres(spec, view, scene);
      const asides = [view.hasTwins && "identical samples fan out", dragmode && "drag to zoom"];
      const aside = isWide && asides.filter(Boolean).join("; ");
      this.#caption.replaceChildren(spec.title, h("small", {}, aside));
      this.#stage.dataset.picks = String(Boolean(spec.pick));
      this.#drawLegend(spec, scene);
      const groups = spec.legend.map(([, text]) => text).join(", ");
      this.#picture.ariaLabel = spoken([`${spec.title}: ${cloud.names.length} samples`, groups]);
      this.#tour.offer(`${spec.title}, sample by sample`, () => stops(spec, cloud), {
        zoom: dragmode ? this.#zoom : undefined,
        enter: spec.pick && "picks a sample",
      });
    }
    this.#labels.replaceChildren(...lettering(spec, cloud, this.#drawn.view, scene));
    this.#centres.dataset.moving = String(scene.advanced);
    this.light(scene, lighting);
    this.#showFound(spec, cloud, this.#drawn.view, scene);
  }

  #showFound(spec: ScatterSpec, cloud: Cloud, view: MapView, { found, names }: Scene) {
    const sample = found ? cloud.names.indexOf(found.label) : -1;
    const group = spec.numbered ? (spec.groups?.[sample] ?? 0) : 0;
    const words = found && [...set(names.name(found.label)), group ? ` · ${nameOf(group)}` : ""];
    this.#flag.show(view.pixels[sample], words);
    const isNew = found?.sought !== this.#sought;
    this.#sought = found?.sought;
    if (isNew && sample >= 0) this.#zoom(sample, 1);
  }

  light(scene: Scene, lighting: Lighting) {
    if (!this.#drawn || !this.#last) return;
    const [{ cloud, view }, [spec]] = [this.#drawn, this.#last];
    this.#last[2] = lighting;
    const nodes = lighting.pointed ? (scene.quantity(lighting.subjects[0]).nodes ?? []) : [];
    this.#rings.replaceChildren(
      ...nodes
        .filter((node) => node < view.pixels.length)
        .map((node) => h("i", { class: "ps-ring ps-lit", style: placed(view.pixels[node]) })),
    );
    this.#spotlight.show(lighting.node, (sample) => [
      cloud.names[sample],
      ...details(spec, cloud, sample),
    ]);
  }

  dispose() {
    this.#plot.dispose();
  }

  #zoom: Zoom = (sample, times) => {
    if (!this.#drawn || !this.#last || (times === 1 && !this.#plot.zoom)) return;
    const { cloud, view } = this.#drawn;
    const whole = new MapView(cloud, view.width, view.height, view.em).ranges;
    const point: Point | undefined =
      sample === undefined ? undefined : [cloud.x[sample], cloud.y[sample]];
    this.#plot.zoom = times ? zoomedTo(whole, view.ranges, point, times) : undefined;
    this.draw(...this.#last);
  };

  /** The elements live on, so that a centre is seen to move. */
  #drawCentres(spec: ScatterSpec, view: MapView, { palette }: Scene) {
    const centres = spec.centres.slice(0, MOST_CENTRES);
    for (const spare of [...this.#centres.children].slice(centres.length)) spare.remove();
    centres.forEach(({ group, trail }, at) => {
      const element = this.#centres.children[at] ?? this.#centres.appendChild(h("b"));
      const { colour } = lookIn(spec, group, palette);
      const place = placed(view.pixel(trail[trail.length - 1]));
      element.textContent = String(group);
      element.setAttribute("style", `${place}border-color:${colour}`);
    });
  }

  /** As many entries as fit, the noise always among them. */
  #drawLegend({ legend, looks, groups, numbered, cloud }: ScatterSpec, scene: Scene) {
    const entry = ([group, text]: [number, string]) => {
      const members = () =>
        scene.part<Cloud>(cloud).names.filter((_, at) => groups?.[at] === group);
      const words = listing(numbered ? nameOf(group) : text, members, [shortened(text, 18)], scene);
      return h("span", {}, swatch(looks[group] ?? group, scene.palette), ...words);
    };
    const key = this.#legend;
    for (let most = Math.min(legend.length, MOST_IN_LEGEND); most >= 0; most--) {
      const shown = legend.filter(([group], at) => at < most || group < 0);
      const more = legend.length - shown.length;
      key.replaceChildren(...shown.map(entry), more ? `and ${more} more` : "");
      if (key.scrollHeight <= key.clientHeight + 1) return;
    }
  }
}

const nameOf = (group: number) => (group === NOISE ? "noise" : `cluster ${group}`);

function details({ values }: ScatterSpec, { columns }: Cloud, sample: number): string[] {
  return [...columns, ...(values ? [values] : [])]
    .filter(([, cells]) => cells[sample])
    .map(([name, cells]) => `${name}: ${cells[sample]}`);
}

/** Group by group, and within each from left to right. */
function stops(spec: ScatterSpec, cloud: Cloud): Stop[] {
  const legend = new Map(spec.legend);
  const group = (sample: number) => spec.groups?.[sample] ?? 0;
  const rank = (sample: number) => (group(sample) > 0 ? group(sample) : cloud.names.length + 1);
  const short = (value: number) => Number(value.toPrecision(2));
  return [...cloud.names.keys()]
    .sort((a, b) => rank(a) - rank(b) || cloud.x[a] - cloud.x[b])
    .map((node) => ({
      node,
      text: spoken([
        cloud.names[node],
        spec.groups ? legend.has(group(node)) && `Group: ${legend.get(group(node))}` : false,
        ...details(spec, cloud, node),
        `At ${short(cloud.x[node])} across, ${short(cloud.y[node])} up`,
      ]),
    }));
}
