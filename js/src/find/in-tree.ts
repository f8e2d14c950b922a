/** The name that was found, in a tree: flagged, and seen close up if the tips are too many to read. */

import { textWidth } from "../panels/labels";
import type { Point, Ranges } from "../panels/plot";
import type { Shape } from "../panels/tree/shape";
import type { Viewport } from "../panels/tree/viewport";
import type { Scene } from "../scene";
import { set, textOf } from "../shown-names";
import { Flag } from "./flag";
import { lineageIn } from "./found";
import type { Sought } from "./search";

const SMALLEST_PX = 12;
const ROW_EM = 1.45;
const NEIGHBORS_IN_THE_ROUND = 10;

export class FoundInTree {
  #tip = new Flag();
  #holder = new Flag();
  #sought?: Sought;
  /** The close-up last given, and what it was for. It lapses once the user zooms for themselves. */
  #given?: { setting: string; zoom?: Ranges };

  constructor(stage: HTMLElement) {
    stage.append(this.#holder.element, this.#tip.element);
    this.#holder.element.classList.add("ps-holder");
  }

  /** What the tree's zoom should now be. `setting` changes whenever `whole` would. */
  zoom(now: Ranges | undefined, { found }: Scene, setting: string, whole: () => Viewport) {
    const [given, isNew] = [this.#given, found?.sought !== this.#sought];
    this.#sought = found?.sought;
    if (found && (isNew || (given && given.setting !== setting))) {
      this.#given = { setting, zoom: this.#closeUp(whole()) };
      return this.#given.zoom;
    }
    if (!found || now !== given?.zoom) this.#given = undefined;
    return !found && now === given?.zoom ? undefined : now;
  }

  lineage({ geometry }: Shape): number[] {
    return this.#sought ? lineageIn(geometry, this.#sought.label) : [];
  }

  #closeUp(whole: Viewport): Ranges | undefined {
    const [tip] = this.lineage(whole.shape);
    const isTight = whole.shape.layout.elbows && whole.row < SMALLEST_PX;
    if (tip === undefined || !(whole.isThinned || whole.isCrowded || isTight)) return undefined;
    return whole.shape.layout.elbows ? rowsAround(tip, whole) : squareAround(tip, whole.shape);
  }

  draw(view: Viewport, scene: Scene, labels: HTMLElement) {
    const { shape } = view;
    const [tip, ...above] = this.lineage(shape);
    const holder = above.find((node) => shape.spec.loose.includes(node));
    const { names } = shape.geometry;
    const at = (node?: number) => (node === undefined ? undefined : view.pixel(shape.at(node)));
    const side = tip !== undefined && Math.cos(shape.outward(tip)) < 0 ? "left" : "right";
    const name = tip === undefined ? [] : set(scene.names.name(names[tip]));
    // No larger than its row, or it would hide the names of its neighbors.
    const type = shape.layout.elbows ? Math.min(view.room.em, view.row / 1.15) : view.room.em;
    this.#tip.element.style.fontSize = `${Math.max(type, SMALLEST_PX, view.room.smallestType)}px`;
    this.#tip.show(at(tip), name, side);
    this.#holder.show(at(holder), [names[holder ?? 0]], side === "left" ? "right" : "left");
    const own = `.ps-tip[data-of="${tip}"], .ps-node[data-of="${holder}"]`;
    for (const label of labels.querySelectorAll(own)) label.classList.add("ps-flagged");
  }
}

/** As many rows as can be read, and across them from a little before their forks to their names. */
function rowsAround(tip: number, whole: Viewport): Ranges {
  const { shape, width, height, room } = whole;
  const { x, y } = shape.layout;
  const rows = Math.min(Math.floor(height / (ROW_EM * room.em)), shape.geometry.tips);
  const top =
    Math.max(0, Math.min(y[tip] - Math.floor(rows / 2), shape.geometry.tips - rows)) - 0.5;
  const tips = shape.allTips.filter((each) => y[each] >= top && y[each] <= top + rows);
  const names = tips.map((each) => textWidth(textOf(whole.name(each)), room.font));
  const share = Math.min(0.6, ((1.1 * Math.max(...names) + 2) * room.em) / width);
  const [start, end] = whole.ranges.x;
  const reach = Math.max(...tips.map((each) => (x[each] - start) / (end - start)));
  return { x: [start, start + ((end - start) * reach) / (1 - share)], y: [top, top + rows] };
}

function squareAround(tip: number, shape: Shape): Ranges | undefined {
  const [x, y] = shape.at(tip);
  const away = ([across, down]: Point) => Math.hypot(across - x, down - y);
  const others = shape.allTips.map((each) => away(shape.at(each))).filter(Boolean);
  const half = 1.5 * Math.max(0, ...others.sort((a, b) => a - b).slice(0, NEIGHBORS_IN_THE_ROUND));
  return half ? { x: [x - half, x + half], y: [y - half, y + half] } : undefined;
}
