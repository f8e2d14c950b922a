/** Menus for data and a method, and the chain that follows from them, above one link's stepper. */
import type { RenderProps } from "@anywidget/types";
import { Links } from "./chain/links";
import type { Choose, Menus } from "./chain/menus";
import { LinkOptions } from "./chain/options";
import { Python } from "./chain/python";
import { Connection } from "./connection";
import { button, h } from "./dom";
import { AskedFiles } from "./download";
import { DownloadList } from "./download-menu";
import { nodeAt } from "./pointer";
import { shell } from "./shell";
import { applyTheme, watchTheme } from "./theme";

const SAMPLE =
  "Cells from a spreadsheet, with their names, or sequences:\n\nape\nbat  4\ncat  5  7";

/** What was being pasted when Python was lost, for the app that the cell makes when run again. */
let unsent = "";

export class App {
  #choose: Choose = (menu, value) => this.#send({ type: "pick", menu, value });
  #links = new Links(this.#choose);
  #options = new LinkOptions(this.#choose, () => this.#links.focus());
  #python = new Python();
  #downloads = new DownloadList();
  #files: AskedFiles;
  /** The Python of the chain whose files are listed, or "". */
  #listed = "";
  #source = this.#menu("source");
  #tool = this.#menu("tool");
  #model = this.#menu("model");
  #modelName = h("span");
  #modelLabel = h("label", {}, this.#modelName, this.#model);
  #text = h("textarea", {
    rows: 7,
    wrap: "off",
    spellcheck: "false",
    placeholder: SAMPLE,
    "aria-label": "Your data",
  });
  #paste = h(
    "div",
    { class: "ps-paste", hidden: true },
    this.#text,
    button({}, () => this.#sendPasted(), "Use this"),
  );
  #pasting = button(
    { "aria-expanded": "false" },
    () => {
      this.#openPaste(Boolean(this.#paste.hidden));
      this.#text.focus();
    },
    "Paste…",
  );
  /** Whether data have been sent, and Python has yet to say if it can use them. */
  #isReading = false;
  #file = h("input", { type: "file", hidden: true });
  #working = h("small", { role: "status" });
  #problem = h("p", { class: "ps-notice", role: "alert" });
  #readings = h("div", { class: "ps-menus", hidden: true });
  #aboutChanges = h("span");
  #changes = h(
    "div",
    { class: "ps-menus", hidden: true },
    this.#aboutChanges,
    button({}, () => this.#sendFromButton({ type: "undo" }), "Undo my changes"),
  );
  #stage = h("div", { class: "ps-screen" });
  #shown?: AbortController;
  #connection: Connection;
  #unanswered = 0;

  constructor(private props: RenderProps) {
    const { model, el, signal } = props;
    this.#connection = new Connection(model, signal, () => this.#drawTrouble());
    this.#files = new AskedFiles(model, signal);
    [this.#text.value, unsent] = [unsent, ""];
    const menus = h(
      "div",
      { class: "ps-menus" },
      h("label", {}, "Data", this.#source),
      this.#pasting,
      button({}, () => this.#file.click(), "Upload…"),
      h("label", {}, "Method", this.#tool),
      this.#modelLabel,
      this.#working,
    );
    const root = shell(
      el,
      menus,
      this.#file,
      this.#paste,
      h("div", { class: "ps-chain-row" }, this.#links.element, this.#python.opener),
      this.#options.element,
      this.#downloads.element,
      this.#changes,
      this.#problem,
      this.#readings,
      this.#python.element,
    );
    root.classList.add("ps-app");
    root.removeAttribute("tabindex");
    root.ariaLabel = "Data and method";
    el.append(this.#stage);
    applyTheme(el, root);
    watchTheme(el, root, () => applyTheme(el, root), signal);

    this.#file.addEventListener("change", () => this.#upload());
    this.#stage.addEventListener("click", ({ target }) => {
      const node = (target as Element).closest(".ps-number") ? undefined : nodeAt(target);
      if (node !== undefined) this.#options.clickTip(node);
    });
    model.on("change:menus", () => this.#drawMenus());
    model.on("change:stepper", () => this.#showStepper({ isNew: true }));
    model.on("msg:custom", ({ type }: { type: string }) => {
      if (type !== "done" && type !== "stopped") return;
      this.#connection.answered();
      this.#unanswered = Math.max(0, this.#unanswered - 1);
      if (this.#unanswered) this.#connection.expectAnswer();
      this.#drawMenus();
      if (type === "stopped") this.#options.forgetTyping();
      if (this.#unanswered) return;
      if (this.#isReading && !model.get("problem")) this.#openPaste(false);
      this.#isReading = false;
    });
    signal.addEventListener("abort", () => {
      this.#shown?.abort();
      if (this.#connection.trouble) unsent = this.#text.value;
    });
    this.#drawMenus();
    this.#showStepper({ isNew: false });
  }

  #menu(menu: string): HTMLSelectElement {
    const select = h("select");
    select.addEventListener("change", () => this.#choose(menu, select.value));
    return select;
  }

  #fits(size: number): boolean {
    const most = this.props.model.get("most_upload_bytes");
    if (size > most) {
      this.#problem.textContent =
        `The app takes up to ${most / 1e6} MB. Drag a larger file into Jupyter's file list, and ` +
        'give its name in a cell, as in ps.neighbor_joining("distances.csv").';
    }
    return size <= most;
  }

  #send(message: object, buffers: ArrayBuffer[] = []) {
    this.#working.textContent = "Working…";
    this.#unanswered += 1;
    this.#connection.send(message, buffers);
    this.#connection.expectAnswer();
  }

  #openPaste(isOpen: boolean) {
    if (this.#paste.matches(":focus-within")) this.#pasting.focus();
    this.#paste.hidden = !isOpen;
    this.#pasting.ariaExpanded = String(isOpen);
  }

  #sendPasted() {
    const text = this.#text.value;
    if (!this.#fits(text.length)) return;
    this.#isReading = true;
    this.#send({ type: "paste", text });
  }

  #sendFromButton(message: object) {
    // The button is about to go, and would take the focus with it.
    this.#source.focus();
    this.#send(message);
  }

  #readAs(value: string) {
    this.#isReading = true;
    this.#sendFromButton({ type: "pick", menu: "reading", value });
  }

  #drawTrouble() {
    this.#unanswered = 0;
    if (!this.#connection.isLost) {
      this.#working.textContent =
        "Still waiting for Python. To give up, press the notebook's stop button.";
      return;
    }
    // The menus must not name a method other than the one on show.
    this.#drawMenus();
    this.#problem.textContent = this.#connection.trouble;
  }

  async #upload() {
    const file = this.#file.files?.[0];
    if (file && this.#fits(file.size)) {
      this.#send({ type: "upload", name: file.name }, [await file.arrayBuffer()]);
      this.#isReading = true;
    }
    // So that the same file can be picked again once it has been corrected.
    this.#file.value = "";
  }

  #drawMenus() {
    // An answer to an earlier click would take back, for a while, what was done since.
    if (this.#unanswered) return;
    const { model } = this.props;
    const menus: Menus = model.get("menus");
    const fill = (select: HTMLSelectElement, value: string, options: HTMLOptionElement[]) => {
      select.replaceChildren(...options);
      select.value = value;
    };
    const sources = menus.sources.map((value) => h("option", { value }, value));
    fill(this.#source, menus.source, sources);
    const tools = Object.entries(menus.tools);
    fill(
      this.#tool,
      menus.tool,
      tools.map(([value, fits]) => h("option", { value, disabled: !fits }, value)),
    );
    const models = Object.entries(menus.models);
    fill(
      this.#model,
      menus.model,
      models.map(([value, title]) => h("option", { value }, title)),
    );
    this.#modelName.textContent = menus.modelsLabel;
    this.#modelLabel.hidden = models.length === 0;
    const readings = Object.entries(menus.readings).map(([value, words]) =>
      button({}, () => this.#readAs(value), words),
    );
    this.#readings.replaceChildren(...readings);
    this.#readings.hidden = readings.length === 0;
    this.#links.draw(menus);
    this.#options.draw(menus);
    this.#python.draw(menus.python);
    this.#drawFiles(menus.panel.hasFiles ? menus.python : "");
    this.#stage.classList.toggle("ps-picking", this.#options.takesTips);
    this.#aboutChanges.textContent = menus.changes;
    this.#changes.hidden = !menus.changes;
    this.#problem.textContent = model.get("problem");
    this.#working.textContent = "";
  }

  #drawFiles(python: string) {
    this.#downloads.element.hidden = !python;
    if (python && python !== this.#listed) this.#downloads.show(this.#files);
    if (!python) this.#downloads.clear();
    this.#listed = python;
  }

  async #showStepper({ isNew }: { isNew: boolean }) {
    this.#shown?.abort();
    this.#shown = new AbortController();
    const { signal } = this.#shown;
    const reference = this.props.model.get("stepper");
    const stepper = reference && (await this.props.host.getWidget(reference));
    if (stepper && isNew) this.#connection.send({ type: "loaded", stepper: reference });
    if (signal.aborted) return;
    const el = h("div");
    this.#stage.replaceChildren(el);
    await stepper?.render({ el, signal });
    if (signal.aborted || !this.#stage.matches(":fullscreen")) return;
    // Without a stepper there is a problem, and that is written outside the stage.
    if (stepper) el.querySelector<HTMLElement>(".phylostep")?.focus();
    else await document.exitFullscreen();
  }
}
