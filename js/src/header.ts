/** The title line, with the settings that can be switched while stepping. */
import { h, iconButton, toggle } from "./dom";
import { DownloadMenu } from "./download-menu";
import type { Lesson } from "./frame";
import type { Scene } from "./scene";

const FULL_SCREEN =
  "M3 3h5v1.8H4.8V8H3zM12 3h5v5h-1.8V4.8H12zM3 12h1.8v3.2H8V17H3zM15.2 12H17v5h-5v-1.8h3.2z";
const [FRACTIONS, DECIMALS] = ["4/3", "1.33"];

export class Header {
  readonly element: HTMLElement;
  #method = h("strong");
  #stage = h("span", { class: "ps-stage" });
  #title = h("span", { class: "ps-title" });
  #settings = h("div", { class: "ps-settings" });
  #chapters = h("div");
  #download = new DownloadMenu();
  #drawn?: { lesson: Lesson; fractions: boolean };

  constructor(
    private useFractions: (fractions: boolean) => void,
    toggleFullScreen: () => void,
  ) {
    this.element = h(
      "div",
      { class: "ps-header" },
      h("div", { class: "ps-heading" }, this.#method, " ", this.#stage, this.#title),
      this.#chapters,
      this.#settings,
      this.#download.element,
      document.fullscreenEnabled && iconButton("Full screen", FULL_SCREEN, toggleFullScreen),
    );
  }

  draw(scene: Scene) {
    const { lesson, frame, fractions, source } = scene;
    this.#drawChapters(scene);
    this.#download.follow(source.files, `${lesson.title} step ${scene.position + 1}`);
    this.#method.textContent = lesson.title;
    this.#stage.replaceChildren(...scene.names.namesIn(frame.stage));
    this.#title.replaceChildren(...scene.names.namesIn(frame.title));
    if (lesson === this.#drawn?.lesson && fractions === this.#drawn.fractions) return;
    this.#drawn = { lesson, fractions };
    const controls = lesson.settings.map(({ name, label, options, value }) =>
      toggle(label, options, value, (to) => source.request({ type: "set", name, value: to })),
    );
    if (lesson.hasFractions) {
      const pick = (to: string) => this.useFractions(to === FRACTIONS);
      const value = fractions ? FRACTIONS : DECIMALS;
      controls.push(toggle("Fractions or decimals", [FRACTIONS, DECIMALS], value, pick));
    }
    const buttons = () => [...this.#settings.querySelectorAll("button")];
    const focused = buttons().findIndex((each) => each.matches(":focus"));
    this.#settings.replaceChildren(...controls);
    buttons()[focused]?.focus();
  }

  #drawChapters({ lesson, chapter, source }: Scene) {
    this.#chapters.hidden = lesson.chapters.length === 0;
    if (!this.#chapters.hidden && !this.#chapters.firstChild) {
      const open = (title: string) => source.goTo(new Map(source.lesson.chapters).get(title) ?? 0);
      this.#chapters.append(toggle("Chapter", [...new Map(lesson.chapters).keys()], "", open));
    }
    for (const each of this.#chapters.querySelectorAll("button")) {
      each.ariaPressed = String(each.textContent === chapter);
    }
  }
}
