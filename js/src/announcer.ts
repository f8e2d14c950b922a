/** What a screen reader is told. It waits for a pause, so that a held key is not read step by step. */
import { h } from "./dom";

/** Longer than most keyboards wait before they begin to repeat. */
const PAUSE_MS = 550;

export class Announcer {
  readonly element = h("p", { class: "ps-unseen", "aria-live": "polite", "aria-atomic": "true" });
  #timer = 0;

  say(text: string) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (text !== this.element.textContent) this.element.textContent = text;
    }, PAUSE_MS);
  }
}

/** Pieces of text as sentences, one after another. */
export const spoken = (pieces: (string | false | undefined)[]) =>
  pieces
    .filter((piece): piece is string => Boolean(piece))
    .map((piece) => (/[.?!]$/.test(piece) ? piece : `${piece}.`))
    .join(" ");
