/** A view's line to Python, and what to say when nothing comes back along it. */
import type { AnyModel } from "@anywidget/types";

const PATIENCE_MS = 2500;
const NO_ANSWER =
  "Waiting for Python. If it is busy, wait or press the notebook's stop button. Only if it is idle, run this cell again to reconnect.";
const LOST =
  "Python has stopped or restarted. To carry on, run this cell again, after any cells above it.";

/** A widget's model, or what stands in for it in a saved page. */
export interface Line {
  send(message: unknown, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
}

const isModel = (line: Line): line is AnyModel => "save_changes" in line;

export class Connection {
  /** Something to tell the user, or "". */
  trouble = "";
  #patience = 0;

  constructor(
    private line: Line,
    private signal: AbortSignal,
    private troubled: () => void,
  ) {
    signal.addEventListener("abort", () => clearTimeout(this.#patience));
    if (!isModel(line)) return;
    // Jupyter's word of a restart. Elsewhere it is found out by sending.
    line.on("comm_live_update", () => this.#report(LOST));
  }

  get isLost(): boolean {
    return this.trouble === LOST;
  }

  send(message: unknown, buffers?: ArrayBuffer[]) {
    try {
      this.line.send(message, undefined, buffers);
    } catch {
      // Later, as an answer would be.
      queueMicrotask(() => this.#report(LOST));
    }
  }

  expectAnswer() {
    if (this.isLost) return;
    this.#patience ||= setTimeout(() => this.#report(NO_ANSWER), PATIENCE_MS);
  }

  answered() {
    clearTimeout(this.#patience);
    this.#patience = 0;
    this.trouble = "";
  }

  #report(trouble: string) {
    this.answered();
    this.trouble = trouble;
    if (!this.signal.aborted) this.troubled();
  }
}

/** Saving throws once Python has closed the widget. */
export function save(model: AnyModel) {
  try {
    model.save_changes();
  } catch (error) {
    console.debug(error);
  }
}
