/** The line that says where the name that was found is at this step. */
import { Announcer } from "../announcer";
import { button, h } from "../dom";
import { NOISE } from "../panels/scatter/looks";
import type { Scene } from "../scene";
import { set, type Words } from "../shown-names";
import type { Found } from "./found";
import { listingGroup } from "./members";

function words(found: Found, scene: Scene): Words {
  const { lesson, position, source } = scene;
  const { group, holder, isShown, isInTree } = found;
  const name = h("b", {}, ...set(scene.names.name(found.label)));
  if (!group || !lesson.grouping) {
    if (holder) return [name, ` has been joined, and is now in node ${holder}.`];
    return [name, isShown ? " is marked below." : " is not shown at this step."];
  }
  const { title, madeAt, opensAt } = lesson.grouping;
  const { opens } = group;
  const open = () => opens && source.request({ type: "set", name: opens[0], value: opens[1] });
  const isNoise = group.number === NOISE;
  const mayOpen =
    opens && position >= opensAt && !isInTree && !(isNoise && position > opensAt && isShown);
  return [
    name,
    position < madeAt ? " will be " : " is ",
    isNoise ? "left as " : "in ",
    ...listingGroup(group, group.name, scene),
    `, by ${title}.`,
    holder ? ` It has been joined, and is now in node ${holder}.` : "",
    isShown ? "" : " It is not shown at this step.",
    " ",
    mayOpen ? button({}, open, `Open ${group.name}`) : "",
  ];
}

export class Report {
  #line = h("p");
  #announcer = new Announcer();
  readonly element = h("div", { class: "ps-report" }, this.#line, this.#announcer.element);

  draw(scene: Scene) {
    const line = h("p", {}, ...(scene.found ? words(scene.found, scene) : []));
    this.#line.replaceWith(line);
    this.#line = line;
    this.#announcer.say(line.textContent);
  }
}
