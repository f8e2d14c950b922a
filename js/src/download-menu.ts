/** A list of files to save, and the Download button that opens it. */
import { button, download, h, icon } from "./dom";
import type { Files, Offer } from "./download";
import { viewAsSlide } from "./picture";

const ARROW = "M9.1 3h1.8v7.1l2.6-2.6 1.3 1.3L10 13.6 5.2 8.8l1.3-1.3 2.6 2.6zM3 15.2h14V17H3z";
const SLIDE = "This step as a slide";

/** A row for each kind of file, with a button for each format. */
export class DownloadList {
  #rows = h("div");
  #status = h("p", { role: "status" });
  readonly element = h("div", { class: "ps-downloads" }, this.#rows, this.#status);
  #layout = "";
  #showing = 0;

  #say = (text: string) => {
    this.#status.textContent = text;
  };

  /** `own` is a file that this page makes by itself, unless `files` has a better of that title. */
  async show(files: Files, own?: [Offer, () => Promise<Blob>]) {
    const showing = ++this.#showing;
    const fill = (offers: Offer[]) => {
      const all =
        own && !offers.some(({ title }) => title === own[0].title) ? [...offers, own[0]] : offers;
      const content = (offer: Offer) =>
        offer === own?.[0] ? own[1]() : files.content(offer, this.#say);
      const titles = [...new Set(all.map(({ title }) => title))];
      const rows = titles.map((title) => all.filter((offer) => offer.title === title));
      this.#rows.replaceChildren(...rows.map((row) => this.#row(row, content)));
    };
    fill([]);
    await this.#attempt("Looking for files…", async () => {
      const offers = await files.offers(this.#say);
      if (showing === this.#showing) fill(offers);
      return "";
    });
  }

  clear() {
    this.#say("");
  }

  async #attempt(meanwhile: string, work: () => Promise<string>) {
    this.#say(meanwhile);
    this.#say(await work().catch((error: Error) => error.message));
  }

  #row(offers: Offer[], content: (offer: Offer) => Promise<BlobPart>): HTMLElement {
    const [{ title }] = offers;
    const layouts = [...new Set(offers.map(({ layout }) => layout))];
    const options = layouts.map((each) => h("option", { selected: each === this.#layout }, each));
    const menu = h("select", { "aria-label": "Kind of figure" }, ...options);
    menu.addEventListener("change", () => {
      this.#layout = menu.value;
    });
    const save = (label: string) => {
      const offer = offers.find((each) => each.label === label && each.layout === menu.value);
      if (!offer) return;
      this.#attempt(`Making ${offer.name}…`, async () => {
        download(offer.name, await content(offer));
        return `Look for ${offer.name} in your downloads.`;
      });
    };
    const buttons = [...new Set(offers.map(({ label }) => label))].map((label) =>
      button({ "aria-label": `${title}: ${label}` }, () => save(label), label),
    );
    const hasChoice = layouts.length > 1;
    return h(
      "div",
      { class: "ps-download-row" },
      h("span", {}, title),
      hasChoice && menu,
      ...buttons,
    );
  }
}

export class DownloadMenu {
  #list = new DownloadList();
  #button = button(
    { "aria-expanded": "false", "aria-label": "Download", title: "Download" },
    () => this.#open(this.#button.ariaExpanded === "false"),
    icon(ARROW),
    h("span", {}, "Download"),
  );
  readonly element = h("div", { class: "ps-download" }, this.#button);
  #files?: Files;
  #step = "";
  #whileOpen = new AbortController();

  constructor() {
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.#button.ariaExpanded === "false") return;
      event.stopPropagation();
      this.#button.focus();
      this.#open(false);
    });
  }

  /** `step` names the one on show, if the view has steps. What was listed may be out of date. */
  follow(files: Files, step = "") {
    [this.#files, this.#step] = [files, step];
    if (this.#button.ariaExpanded === "true") this.#list.show(files, this.#slide);
  }

  get #slide(): [Offer, () => Promise<Blob>] | undefined {
    const root = this.element.closest<HTMLElement>(".phylostep");
    if (!root || !this.#step) return undefined;
    const name = `${this.#step.toLowerCase().replace(/[^\p{L}\d]+/gu, "-")}.png`;
    return [{ title: SLIDE, name, label: "PNG", layout: "" }, () => viewAsSlide(root)];
  }

  #open(isOpen: boolean) {
    this.#button.ariaExpanded = String(isOpen);
    this.#whileOpen.abort();
    if (!isOpen || !this.#files) return this.#list.element.remove();
    this.element.append(this.#list.element);
    this.#list.show(this.#files, this.#slide);
    this.#whileOpen = new AbortController();
    const leave = (event: Event) =>
      event.composedPath().includes(this.element) || this.#open(false);
    for (const type of ["pointerdown", "keyup"]) {
      addEventListener(type, leave, { capture: true, signal: this.#whileOpen.signal });
    }
  }
}
