/** The buttons, slider and keys that move through a lesson. */
import { h, icon, iconButton, setAttribute } from "./dom";
import type { Lesson, Source } from "./frame";

const ICONS = {
  first: "M4 4h2.2v12H4zM14.4 4 16 5.6 11.6 10l4.4 4.4-1.6 1.6-6-6z",
  previous: "M9 4l1.6 1.6-3.3 3.3H17v2.2H7.3l3.3 3.3L9 16l-6-6z",
  next: "M11 4 9.4 5.6l3.3 3.3H3v2.2h9.7l-3.3 3.3L11 16l6-6z",
  last: "M13.8 4H16v12h-2.2zM5.6 4 4 5.6 8.4 10 4 14.4 5.6 16l6-6z",
  play: "M6 4v12l10-6z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
};
const MOST_TICKS = 25;

/** Slow enough to read a short lesson, and faster through a long one. */
const pace = (length: number) => Math.max(120, Math.min(2400, 90_000 / length));

export class Transport {
  readonly element: HTMLElement;
  #back: HTMLButtonElement[];
  #forward: HTMLButtonElement[];
  #play = iconButton("Play", ICONS.play, () => this.#setPlaying(!this.#timer));
  #slider = h("input", { type: "range", min: 0, step: 1, "aria-label": "Step" });
  #ticks = h("div", { class: "ps-ticks" });
  #count = h("span", { class: "ps-count" });
  #timer = 0;
  #lesson?: Lesson;
  #isPainted = true;

  constructor(
    private source: Source,
    signal: AbortSignal,
  ) {
    this.#back = [
      iconButton("First step", ICONS.first, () => this.#go(0)),
      iconButton("Previous step", ICONS.previous, () => this.#go(source.position - 1)),
    ];
    this.#forward = [
      iconButton("Next step", ICONS.next, () => this.#go(source.position + 1)),
      iconButton("Last step", ICONS.last, () => this.#go(source.lesson.length - 1)),
    ];
    this.#forward[0].classList.add("ps-primary");
    this.#forward[0].prepend("Next");
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    const track = h("div", { class: "ps-track" }, this.#ticks, this.#slider);
    const parts = [...this.#back, ...this.#forward, track, this.#count, this.#play];
    this.element = h("div", { class: "ps-transport" }, ...parts);
    signal.addEventListener("abort", () => clearInterval(this.#timer));
  }

  update() {
    const { position, lesson } = this.source;
    const last = lesson.length - 1;
    if (lesson !== this.#lesson) {
      this.#lesson = lesson;
      this.#slider.max = String(last);
      this.#count.style.minWidth = `${2 * lesson.length.toLocaleString("en").length + 3}ch`;
      const landmarks = lesson.landmarks.length <= MOST_TICKS ? lesson.landmarks : [];
      this.#ticks.replaceChildren(
        ...landmarks.map((at) => h("i", { style: `left:${(100 * at) / last}%` })),
      );
    }
    const [current, total] = [position + 1, lesson.length].map((n) => n.toLocaleString("en"));
    this.#slider.value = String(position);
    this.#slider.style.setProperty("--done", `${(100 * position) / (last || 1)}%`);
    this.#slider.setAttribute("aria-valuetext", `${current} of ${total}`);
    this.#count.textContent = `${current} / ${total}`;
    // A button that is really disabled drops the focus, and the arrow keys with it.
    for (const each of this.#back) setAttribute(each, "aria-disabled", position === 0);
    for (const each of this.#forward) setAttribute(each, "aria-disabled", position === last);
    if (position === last && this.#timer) this.#setPlaying(false);
  }

  /** Returns whether the key was one of ours. */
  press({ key, shiftKey, target, repeat }: KeyboardEvent): boolean {
    if (target !== this.#slider && (target as Element).matches("input, select, textarea")) {
      return false;
    }
    const { position, lesson } = this.source;
    const later = lesson.landmarks.find((at) => at > position) ?? lesson.length - 1;
    const earlier = lesson.landmarks.findLast((at) => at < position) ?? 0;
    const destinations: Record<string, number> = {
      ArrowRight: shiftKey ? later : position + 1,
      ArrowLeft: shiftKey ? earlier : position - 1,
      // What presentation clickers send.
      PageDown: position + 1,
      PageUp: position - 1,
      Home: 0,
      End: lesson.length - 1,
    };
    if (key in destinations) {
      // A held key goes no faster than the steps can be shown, and so stops when it is let go.
      if (!repeat || (this.#isPainted && this.source.batch)) this.#go(destinations[key]);
    } else if (key === " " && !(target instanceof HTMLButtonElement)) {
      if (!repeat) this.#setPlaying(!this.#timer);
    } else return false;
    return true;
  }

  #go(position: number) {
    if (this.#timer) this.#setPlaying(false);
    this.source.goTo(position);
    this.#isPainted = false;
    requestAnimationFrame(() => {
      this.#isPainted = true;
    });
  }

  #setPlaying(playing: boolean) {
    const { source } = this;
    clearInterval(this.#timer);
    const advance = () => source.batch && source.goTo(source.position + 1);
    this.#timer = playing ? setInterval(advance, pace(source.lesson.length)) : 0;
    this.#play.ariaLabel = this.#play.title = playing ? "Pause" : "Play";
    this.#play.replaceChildren(icon(playing ? ICONS.pause : ICONS.play));
    if (playing) source.goTo((source.position + 1) % source.lesson.length);
  }
}
