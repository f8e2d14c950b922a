/** What is written under the figure: worked lines, the step's sentence, and other ways to go on. */
import { Announcer, spoken } from "./announcer";
import { workedLine } from "./calculation";
import { button, h } from "./dom";
import type { Option } from "./frame";
import { type Lighting, lightingFor } from "./lighting";
import type { Scene } from "./scene";
import type { Words } from "./shown-names";
import { StillWords } from "./still-words";
import { WhatIf } from "./what-if";

const invitation = () =>
  h("span", { class: "ps-meaning" }, "Point at any number to see where it comes from.");

function sentenceOf(scene: Scene): Words {
  const number = (key: string) =>
    Object.assign(scene.number("span", key), { role: "button", tabIndex: 0 });
  return scene.frame.prose.flatMap((piece) =>
    typeof piece === "string" ? scene.names.namesIn(piece) : number(piece.key),
  );
}

/** Likenesses of the two boxes as they will be at a step, to be measured. */
function boxesOf(scene: Scene): HTMLElement[] {
  const { featured, options } = scene.frame;
  const lighting = lightingFor(scene, featured, false);
  const lines = featured.map((key) => workedLine(scene, key, lighting));
  const buttons = options.map(({ label }) => h("button", {}, ...scene.names.keysIn(label)));
  return [
    h("div", { class: "ps-calculation" }, h("div", {}, ...(lines.length ? lines : [invitation()]))),
    h(
      "div",
      { class: "ps-story" },
      h("p", { class: "ps-sentence" }, ...sentenceOf(scene)),
      h("div", { class: "ps-options" }, ...buttons),
    ),
  ];
}

export class Narration {
  #lines = h("div");
  readonly whatIf = new WhatIf();
  #sentence = h("p", { class: "ps-sentence" });
  #options = h("div", { class: "ps-options" });
  #notice = h("p", { class: "ps-notice", role: "status" });
  #notes = h("p", { class: "ps-notes" });
  #announcer = new Announcer();
  #told?: string;
  #pinned?: string;
  #calculation = h("div", { class: "ps-calculation" }, this.#lines, this.whatIf.element);
  #story = h("div", { class: "ps-story" }, this.#sentence, this.#options);
  #offered = "";
  #mostLines = 2;
  readonly element = h(
    "div",
    { class: "ps-narration" },
    this.#calculation,
    this.#story,
    this.#notice,
    this.#notes,
    this.#announcer.element,
  );
  #still = new StillWords(this.element, [this.#calculation, this.#story], boxesOf);

  draw(scene: Scene) {
    // It only ever grows, so that the sentence keeps still.
    this.#mostLines = Math.max(this.#mostLines, scene.frame.featured.length);
    this.element.style.setProperty("--lines", String(this.#mostLines));
    this.#sentence.replaceChildren(...sentenceOf(scene));
    this.#still.makeRoom(scene);
    this.#notes.textContent = scene.lesson.notes.join(" ");
  }

  light(scene: Scene, lighting: Lighting, pinned?: string, picked?: Option) {
    const lines = lighting.subjects.map((key) => workedLine(scene, key, lighting));
    this.#lines.replaceChildren(...(lines.length ? lines : [invitation()]));
    const worked = lines.map((line) => line.textContent);
    if (!lighting.pointed) this.#tellStep(scene, worked);
    else if (pinned && pinned !== this.#pinned) this.#announcer.say(spoken(worked));
    this.#pinned = pinned;
    this.whatIf.offer(scene, pinned);
    this.#offer(scene, picked);
    this.#still.fit();
  }

  #offer(scene: Scene, picked?: Option) {
    const { position, source, frame } = scene;
    const options = [...frame.options];
    if (picked && !options.some(({ label }) => label === picked.label)) options.push(picked);
    const offered = JSON.stringify([position, options]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    const offer = ({ label, choice }: Option) => {
      const choose = ({ detail: clicks }: MouseEvent) => {
        // The second half of a double click would land on the button that undoes the first.
        if (clicks < 2) source.request({ type: "choose", position, choice });
      };
      return button({}, choose, ...scene.names.keysIn(label));
    };
    this.#options.replaceChildren(...options.map(offer));
  }

  /** Only when it has changed: not as the view first appears, nor each time that it is redrawn. */
  #tellStep({ position, lesson, frame, names }: Scene, worked: string[]) {
    const place = `Step ${position + 1} of ${lesson.length}`;
    const title = h("p", {}, ...names.namesIn(frame.title)).textContent;
    const text = spoken([place, frame.stage, title, this.#sentence.textContent, ...worked]);
    if (this.#told && text !== this.#told) this.#announcer.say(text);
    this.#told = text;
  }

  notify(notice: string) {
    if (notice !== this.#notice.textContent) this.#notice.textContent = notice;
  }
}
