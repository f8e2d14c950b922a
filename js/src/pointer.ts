/** Which number or node the user is pointing at, by mouse, touch or keyboard. */

export const numberAt = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-key]") : null;

export function nodeAt(target: EventTarget | null): number | undefined {
  const holder = target instanceof Element ? target.closest<HTMLElement>("[data-points-at]") : null;
  return holder?.dataset.pointsAt ? Number(holder.dataset.pointsAt) : undefined;
}

export class Pointer {
  node?: number;
  #hovered: HTMLElement | null = null;
  /** Stays lit after the mouse leaves, until the step changes. */
  pinned: HTMLElement | null = null;

  constructor(root: HTMLElement, changed: () => void) {
    const hover = (target: EventTarget | null) => {
      const [number, node] = [numberAt(target), nodeAt(target)];
      if (number?.dataset.key === this.#hovered?.dataset.key && node === this.node) return;
      this.#hovered = number;
      this.node = node;
      changed();
    };
    const pin = (number: HTMLElement | null) => {
      this.pinned = number;
      this.#hovered = null;
      changed();
    };
    // Only a real move counts, so that a resting mouse does not override what each step features.
    root.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") hover(event.target);
    });
    root.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch" && !numberAt(event.target)) hover(event.target);
    });
    root.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && hover(null));
    root.addEventListener("mousedown", (event) => {
      if (!numberAt(event.target)) return;
      // Keep the focus off the cell, so that the arrow keys go on stepping.
      event.preventDefault();
      root.focus({ preventScroll: true });
    });
    root.addEventListener("click", (event) => {
      const number = numberAt(event.target);
      if (number) pin(number.dataset.key === this.pinned?.dataset.key ? null : number);
    });
    root.addEventListener("focusin", ({ target }) => {
      const number = numberAt(target);
      const node = (target as Element).matches(":focus-visible") ? nodeAt(target) : this.node;
      const hasMoved = node !== this.node;
      this.node = node;
      if (number || (target as Element).role === "option") pin(number);
      else if (hasMoved) changed();
    });
    root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.pinned) return;
      event.stopPropagation();
      root.focus({ preventScroll: true });
      pin(null);
    });
  }

  get key(): string | undefined {
    return (this.#hovered ?? this.pinned)?.dataset.key;
  }

  clear() {
    this.#hovered = this.pinned = null;
    this.node = undefined;
  }
}
