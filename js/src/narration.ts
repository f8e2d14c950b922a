/** What is written under the figure: worked lines, the step's sentence, and other ways to go on. */
import { Announcer, spoken } from "./announcer";
import { workedLine } from "./calculation";
import { button, h } from "./dom";
import type { Option } from "./frame";
import type { Lighting } from "./lighting";
import type { Scene } from "./scene";
import { WhatIf } from "./what-if";

const INVITATION = "Point at any number to see where it comes from.";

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
  #offered = "";
  #mostLines = 2;
  readonly element = h(
    "div",
    { class: "ps-narration" },
    h("div", { class: "ps-calculation" }, this.#lines, this.whatIf.element),
    h("div", { class: "ps-story" }, this.#sentence, this.#options),
    this.#notice,
    this.#notes,
    this.#announcer.element,
  );

  draw(scene: Scene) {
    // It only ever grows, so that the sentence keeps still.
    this.#mostLines = Math.max(this.#mostLines, scene.frame.featured.length);
    this.element.style.setProperty("--lines", String(this.#mostLines));
    const number = (key: string) =>
      Object.assign(scene.number("span", key), { role: "button", tabIndex: 0 });
    this.#sentence.replaceChildren(
      ...scene.frame.prose.flatMap((p) =>
        typeof p === "string" ? scene.names.namesIn(p) : number(p.key),
      ),
    );
    this.#notes.textContent = scene.lesson.notes.join(" ");
  }

  light(scene: Scene, lighting: Lighting, pinned?: string, picked?: Option) {
    const lines = lighting.subjects.map((key) => workedLine(scene, key, lighting));
    this.#lines.replaceChildren(
      ...(lines.length ? lines : [h("span", { class: "ps-meaning" }, INVITATION)]),
    );
    if (!lighting.pointed) this.#keepRoom();
    const worked = lines.map((line) => line.textContent);
    if (!lighting.pointed) this.#tellStep(scene, worked);
    else if (pinned && pinned !== this.#pinned) this.#announcer.say(spoken(worked));
    this.#pinned = pinned;
    this.whatIf.offer(scene, pinned);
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
  #tellStep({ position, lesson, frame }: Scene, worked: string[]) {
    const place = `Step ${position + 1} of ${lesson.length}`;
    const text = spoken([place, frame.stage, frame.title, this.#sentence.textContent, ...worked]);
    if (this.#told && text !== this.#told) this.#announcer.say(text);
    this.#told = text;
  }

  /** On a full screen the figure has what room the words leave, and must not bob from step to step. */
  #keepRoom() {
    const { style } = this.element;
    style.minHeight = this.element.closest(":fullscreen") ? `${this.element.offsetHeight}px` : "";
  }

  notify(notice: string) {
    if (notice !== this.#notice.textContent) this.#notice.textContent = notice;
  }
}
