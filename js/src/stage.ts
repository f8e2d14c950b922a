/** What every view of a method has: a heading and a figure that show the frame its source stands at. */
import { Figure } from "./figure";
import type { Option, Source } from "./frame";
import { FullNames } from "./full-names";
import { Header } from "./header";
import { type Lighting, lightingFor } from "./lighting";
import { numberAt, Pointer } from "./pointer";
import { Scene } from "./scene";
import { shell } from "./shell";
import { applyTheme, type Palette, watchTheme } from "./theme";

/** A pause this long after a step means that no key is being held down. */
const QUIET_MS = 120;

/** What stands above and below the figure, and moves from frame to frame. */
export interface Driver {
  above: HTMLElement[];
  below: HTMLElement[];
  /** Holds the figure, for a driver that sets something beside it. */
  bench?: HTMLElement;
  /** Whether a table too large to read may be shown in part. */
  mayFold?: boolean;
  /** The source has changed, though its frame may not have arrived. */
  update(): void;
  draw(scene: Scene): void;
  /** `pinned` is the number that the user has clicked, and `picked` the choice that goes with it. */
  light(scene: Scene, lighting: Lighting, pinned?: string, picked?: Option): void;
  /** The figure has been drawn and has its final size. */
  settle?(): void;
  /** A number has been clicked, or Enter pressed on it. */
  activate?(picked: Option | undefined, byKey: boolean): void;
  /** Returns whether the key was used. */
  press?(event: KeyboardEvent): boolean;
}

export class Stage {
  #root: HTMLElement;
  #header = new Header(
    (fractions) => {
      this.#fractions = fractions;
      this.#redraw();
    },
    () => this.#toggleFullScreen(),
  );
  #figure: Figure;
  #fullNames = new FullNames();
  #pointer: Pointer;
  #palette?: Palette;
  #fractions?: boolean;
  #scene?: Scene;
  #room = "";
  #preparing = 0;
  #resizes: ResizeObserver;

  constructor(
    private host: HTMLElement,
    private source: Source,
    private driver: Driver,
    signal: AbortSignal,
  ) {
    this.#figure = new Figure(driver.mayFold ? () => this.#redraw() : undefined);
    driver.bench?.prepend(this.#figure.element);
    const root = shell(
      host,
      this.#header.element,
      ...driver.above,
      driver.bench ?? this.#figure.element,
      ...driver.below,
      this.#fullNames.element,
    );
    this.#root = root;
    // Made after the shell's own, so that a view attached late has its styles when it is measured.
    this.#resizes = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0) requestAnimationFrame(() => this.#resized());
    });
    this.#pointer = new Pointer(root, () => this.#relight());
    root.addEventListener("click", ({ target }) => {
      const number = numberAt(target);
      if (number) driver.activate?.(this.#figure.optionFor(number), false);
    });
    root.addEventListener("keydown", (event) => {
      const { pinned } = this.#pointer;
      if (event.key === "Enter" && pinned && event.target === pinned) {
        event.preventDefault();
        driver.activate?.(this.#figure.optionFor(pinned), true);
      }
      if (event.ctrlKey || event.metaKey || event.altKey || !driver.press?.(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
    source.onChange = () => this.#update();
    watchTheme(host, root, () => this.#redraw(), signal);
    this.#resizes.observe(root);
    signal.addEventListener("abort", () => {
      this.#resizes.disconnect();
      clearTimeout(this.#preparing);
      this.#figure.dispose();
    });
    this.#resized();
  }

  #resized() {
    const root = this.#root;
    const room = `${root.offsetWidth} ${this.#screen.matches(":fullscreen") && root.offsetHeight}`;
    if (room === this.#room) return;
    this.#room = room;
    this.#redraw();
  }

  #redraw() {
    this.#palette = undefined;
    this.#figure.forgetFit();
    this.#update();
  }

  #update() {
    const { source } = this;
    const root = this.#root;
    this.driver.update();
    root.ariaBusy = String(!source.batch);
    if (root.offsetWidth === 0) {
      // Hosts render a widget before they attach it, and hide it while they change theme.
      this.#room = "";
      this.#resizes.unobserve(root);
      return this.#resizes.observe(root);
    }
    if (!source.batch) return;
    const before = this.#scene;
    const isSameFrame = before?.frame === source.batch.frames[source.position];
    const isSameName = before?.found?.sought === source.search?.sought;
    if (isSameFrame && isSameName && this.#palette) return;
    if (before?.lesson.revision !== source.lesson.revision || !isSameName) this.#figure.forgetFit();

    this.#palette ??= applyTheme(this.host, root);
    const fractions = this.#fractions ?? source.lesson.prefersFractions;
    const advanced = before?.position === source.position - 1;
    const scene = new Scene(source, source.batch, fractions, this.#palette, advanced);
    const hadFocus = root.matches(":focus-within");
    this.#scene = scene;
    this.#pointer.clear();
    const lighting = this.#lighting(scene);
    this.#header.draw(scene);
    this.#fullNames.draw(scene.lesson);
    this.driver.draw(scene);
    this.driver.light(scene, lighting);
    this.#figure.draw(scene, lighting);
    root.ariaLabel = scene.lesson.title;
    root.dataset.position = String(scene.position);
    const isFocusGone =
      !root.matches(":focus-within") ||
      (before?.position !== scene.position && root.querySelector("td:focus"));
    if (hadFocus && isFocusGone) root.focus({ preventScroll: true });
    this.driver.settle?.();
    const onward = before?.position === scene.position + 1 ? -1 : 1;
    clearTimeout(this.#preparing);
    this.#preparing = setTimeout(() => {
      const next = scene.at(scene.position + onward);
      if (next && scene.lesson === source.lesson) this.#figure.prepare(next);
    }, QUIET_MS);
  }

  #lighting(scene: Scene): Lighting {
    const { key, node } = this.#pointer;
    return { ...lightingFor(scene, key ? [key] : scene.frame.featured, Boolean(key)), node };
  }

  #relight() {
    const scene = this.#scene;
    if (!scene) return;
    const lighting = this.#lighting(scene);
    const { pinned } = this.#pointer;
    const picked = pinned ? this.#figure.optionFor(pinned) : undefined;
    this.driver.light(scene, lighting, pinned?.dataset.key, picked);
    this.#figure.light(scene, lighting);
  }

  get #screen(): Element {
    return this.#root.closest(".ps-screen") ?? this.#root;
  }

  async #toggleFullScreen() {
    if (this.#screen.matches(":fullscreen")) return document.exitFullscreen();
    await this.#screen.requestFullscreen();
    this.#root.focus();
  }
}
