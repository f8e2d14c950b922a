/** Buttons over the parts of a tree that answer a question. Whoever asks it listens for clicks. */
import { h, morph } from "../../dom";
import type { Scene } from "../../scene";
import type { Box } from "../labels";
import type { Arrangement } from "./arrangement";
import type { Target } from "./shape";

const [NAME_MARGIN_EM, NOTE_MARGIN_EM, NODE_RADIUS_EM] = [0.3, 0.12, 0.8];

/** Round a tip's name, a branch's note, a node, or the whole drawing. */
function boxOf({ node, part }: Target, { shape, view, placed }: Arrangement): Box {
  if (part === "drawing") return view.whole;
  const kind = part === "branch" ? "badge" : "tip";
  const label = [...placed].find(([tag]) => tag.node === node && tag.kind === kind)?.[1].box;
  const [x, y] = view.pixel(shape.at(node));
  const { left, top, width, height } = label ?? { left: x, top: y, width: 0, height: 0 };
  const around = part === "branch" ? NOTE_MARGIN_EM : NAME_MARGIN_EM;
  const margin = (label ? around : NODE_RADIUS_EM) * view.type;
  const [across, down] = [width + 2 * margin, height + 2 * margin];
  const within = (start: number, size: number, room: number) =>
    Math.max(0, Math.min(start - margin, room - size));
  return {
    left: within(left, across, view.width),
    top: within(top, down, view.height),
    width: across,
    height: down,
  };
}

export class TargetLayer {
  readonly element = h("div", { class: "ps-targets" });

  /** Buttons that stay keep the focus. */
  draw(arrangement: Arrangement, scene: Scene) {
    const { shape, view } = arrangement;
    const buttons = (shape.spec.targets ?? []).map((target) => {
      const { name, node, part } = target;
      const { left, top, width, height } = boxOf(target, arrangement);
      const isFork = part === "node" && node >= shape.geometry.tips;
      const place = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
      const attributes = {
        type: "button",
        "data-answer": name,
        "data-part": isFork ? "fork" : part,
        "data-mark": isFork && scene.frame.nodeMarks[node],
        "aria-label": isFork ? `Node ${name}` : part === "drawing" ? shape.spec.title : name,
        style: `${place};font-size:${view.type}px`,
      };
      return h("button", attributes, isFork && name);
    });
    morph(this.element, h("div", { class: "ps-targets" }, ...buttons));
  }
}
