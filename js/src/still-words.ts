/** The words under the figure on a full screen, in boxes that keep their height from step to step. */
import { leastType, typeSize } from "./dom";
import { isFullScreen, scenesToTry } from "./rehearsal";
import type { Scene } from "./scene";

/** Each box holds two lines at least, for any number that is pointed at. */
const LEAST_HEIGHTS_EM = [3.5, 2.8];
/** Or three of the least type, in ems of it, for steps that have not been tried. */
const SPARE_HEIGHTS_EM = [5, 4];

export class StillWords {
  #madeFor = "";

  constructor(
    private holder: HTMLElement,
    private boxes: HTMLElement[],
    private boxesOf: (scene: Scene) => HTMLElement[],
  ) {}

  makeRoom(scene: Scene) {
    const { holder } = this;
    const { chapter, fractions, lesson } = scene;
    const isStill = isFullScreen(holder);
    const occasion = isStill
      ? `${innerWidth} ${innerHeight} ${chapter} ${fractions} ${lesson.length}`
      : "";
    if (occasion === this.#madeFor) return;
    this.#madeFor = occasion;
    holder.classList.toggle("ps-still", isStill);
    for (const box of this.boxes) box.removeAttribute("style");
    if (!isStill) return;
    const { scenes, areAll } = scenesToTry(scene);
    const tried = scenes.filter((each) => each.chapter === chapter).map(this.boxesOf);
    holder.append(...tried.flat());
    const least = LEAST_HEIGHTS_EM.map((ems, at) =>
      Math.max(ems * typeSize(holder), areAll ? 0 : SPARE_HEIGHTS_EM[at] * leastType(holder)),
    );
    const heights = least.map((height, at) =>
      Math.max(height, ...tried.map((boxes) => boxes[at].offsetHeight + 1)),
    );
    for (const box of tried.flat()) box.remove();
    this.boxes.forEach((box, at) => {
      box.style.height = `${Math.ceil(heights[at])}px`;
    });
  }

  /** Words that were not foreseen are set smaller, down to the least size, and then scroll. */
  fit() {
    if (!this.#madeFor) return;
    for (const box of this.boxes) {
      box.style.fontSize = "";
      const least = leastType(box);
      for (let size = typeSize(box); box.scrollHeight > box.clientHeight && size > least; ) {
        size = Math.max(least, size - 1);
        box.style.fontSize = `${size}px`;
      }
    }
  }
}
