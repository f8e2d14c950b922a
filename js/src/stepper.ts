/** The whole stepper: it shows whichever frame its source stands at. */
import { Controls } from "./controls";
import { Figure } from "./figure";
import type { Source } from "./frame";
import { Header } from "./header";
import { type Lighting, lightingFor } from "./lighting";
import { Narration } from "./narration";
import { Pointer } from "./pointer";
import { Scene } from "./scene";
import { shell } from "./shell";
import { applyTheme, type Palette, watchTheme } from "./theme";
import { Transport } from "./transport";

/** A pause this long after a step means that no key is being held down. */
const QUIET_MS = 120;

export class Stepper {
  #root: HTMLElement;
  #header = new Header(
    (fractions) => {
      this.#fractions = fractions;
      this.#redraw();
    },
    () => this.#toggleFullScreen(),
  );
  #transport: Transport;
  #controls: Controls;
  #figure = new Figure();
  #narration = new Narration();
  #pointer: Pointer;
  #palette?: Palette;
  #fractions?: boolean;
  #scene?: Scene;
  #room = "";
  #preparing = 0;
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width > 0) requestAnimationFrame(() => this.#resized());
  });

  constructor(
    private host: HTMLElement,
    private source: Source,
    signal: AbortSignal,
  ) {
    this.#transport = new Transport(source, signal);
    this.#controls = new Controls(source);
    const parts = [this.#header, this.#transport, this.#controls, this.#figure, this.#narration];
    const root = shell(host, ...parts.map((part) => part.element));
    this.#root = root;
    this.#pointer = new Pointer(root, () => this.#relight());
    root.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === this.#pointer.pinned) {
        event.preventDefault();
        root.querySelector<HTMLInputElement>(".ps-what-if input")?.select();
      }
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#transport.press(event)) return;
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
    const room = `${root.offsetWidth} ${root.matches(":fullscreen") && root.offsetHeight}`;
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
    this.#transport.update();
    this.#controls.update();
    this.#narration.notify(source.notice);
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
    if (isSameFrame && this.#palette) return;
    if (before?.lesson !== source.lesson) this.#figure.forgetFit();

    this.#palette ??= applyTheme(this.host, root);
    const fractions = this.#fractions ?? source.lesson.prefersFractions;
    const advanced = before?.position === source.position - 1;
    const scene = new Scene(source, source.batch, fractions, this.#palette, advanced);
    const hadFocus = root.matches(":focus-within");
    this.#scene = scene;
    this.#pointer.clear();
    const lighting = this.#lighting(scene);
    this.#header.draw(scene);
    this.#narration.draw(scene);
    this.#narration.light(scene, lighting);
    this.#figure.draw(scene, lighting);
    root.ariaLabel = scene.lesson.title;
    root.dataset.position = String(scene.position);
    const isFocusGone = !root.matches(":focus-within") || root.querySelector("td:focus");
    if (hadFocus && isFocusGone) root.focus({ preventScroll: true });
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
    this.#narration.light(scene, lighting, pinned?.dataset.key, picked);
    this.#figure.light(scene, lighting);
  }

  async #toggleFullScreen() {
    if (this.#root.matches(":fullscreen")) return document.exitFullscreen();
    await this.#root.requestFullscreen();
    this.#root.focus();
  }
}
