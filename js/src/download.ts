/** The files that a view can give, from Python or from what its page holds. */
import type { AnyModel } from "@anywidget/types";
import { Connection } from "./connection";
import { svgAsPng } from "./picture";

/** See phylostep/exports/downloads.py. */
export interface Offer {
  /** Those with one title share a row of the menu. */
  title: string;
  /** Of the file. */
  name: string;
  /** Its format. */
  label: string;
  /** Of a figure; otherwise "". */
  layout: string;
  /** Its content, where there is no Python to ask. */
  text?: string;
}

/** Tells the user why something is slow. A refusal is thrown. */
type Say = (trouble: string) => void;

export interface Files {
  offers(say: Say): Promise<Offer[]>;
  content(offer: Offer, say: Say): Promise<BlobPart>;
}

export function heldFiles(held: () => Offer[]): Files {
  const asPng = (svg: Offer) => ({ ...svg, label: "PNG", name: svg.name.replace(/svg$/, "png") });
  return {
    offers: async () =>
      held().flatMap((each) => (each.label === "SVG" ? [asPng(each), each] : each)),
    content: async ({ label, text = "" }) => (label === "PNG" ? svgAsPng(text) : text),
  };
}

interface Reply {
  type: string;
  asker: string;
  offers: Offer[];
  base64: string;
  refusal?: string;
}

/** See phylostep/conversation/downloads.py. `about` is added to each request. */
export class AskedFiles implements Files {
  #connection: Connection;
  #say: Say = () => {};
  /** Every view of a widget hears every reply, and only the one that asked may act on it. */
  #waiting = new Map<string, (reply: Reply) => void>();

  constructor(
    model: AnyModel,
    signal: AbortSignal,
    private about: () => object = () => ({}),
  ) {
    this.#connection = new Connection(model, signal, () => this.#say(this.#connection.trouble));
    model.on("msg:custom", (reply: Reply) => {
      if (reply.type === "download") this.#waiting.get(reply.asker)?.(reply);
    });
  }

  async offers(say: Say) {
    return (await this.#ask({}, say)).offers;
  }

  async content({ name }: Offer, say: Say) {
    const letters = atob((await this.#ask({ name }, say)).base64);
    return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  }

  async #ask(request: object, say: Say): Promise<Reply> {
    const asker = Math.random().toString(36).slice(2);
    this.#say = say;
    const reply = await new Promise<Reply>((answer) => {
      this.#waiting.set(asker, answer);
      this.#connection.send({ type: "download", asker, ...this.about(), ...request });
      this.#connection.expectAnswer();
      if (this.#connection.isLost) say(this.#connection.trouble);
    });
    this.#waiting.delete(asker);
    this.#connection.answered();
    if (reply.refusal) throw new Error(reply.refusal);
    return reply;
  }
}
