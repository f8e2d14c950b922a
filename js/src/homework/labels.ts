/** Which node is in each slot of a form. It follows from the picks by merging labels alone. */
import type { Answers, Form, Slot, Text } from "./shape";

export class Labels {
  /** As far as the picks go. */
  readonly lineups: number[][];

  constructor(
    private form: Form,
    private answers: Answers,
  ) {
    let nodes = form.given.map((_, taxon) => taxon);
    this.lineups = [nodes];
    for (const [round, [place]] of form.rounds.entries()) {
      const pair = place ? this.picked(place, nodes) : nodes;
      if (pair.length !== 2) break;
      const others = nodes.filter((node) => !pair.includes(node));
      const merged = form.given.length + round;
      nodes = nodes.filter((node) => node !== pair[1]).map((n) => (n === pair[0] ? merged : n));
      this.lineups.push([...pair, ...others], nodes);
    }
  }

  picked(place: string, nodes: number[]): number[] {
    const names = [this.answers[place]].flat();
    return nodes.filter((node) => names.includes(this.form.names[node]));
  }

  node([lineup, at]: Slot): number | undefined {
    return this.lineups[lineup]?.[at];
  }

  knows(text: Text): boolean {
    return text.every((piece) => typeof piece === "string" || this.node(piece) !== undefined);
  }

  words(text: Text): string {
    const name = (slot: Slot) => this.form.names[this.node(slot) ?? -1] ?? "?";
    return text.map((piece) => (typeof piece === "string" ? piece : name(piece))).join("");
  }

  /** As given, or as the student wrote it in the round that made the younger node. */
  distance(slots: Slot[]): { text: string; isOwn: boolean } {
    const [older, younger] = slots.map((slot) => this.node(slot) ?? 0).sort((a, b) => a - b);
    const round = younger - this.form.given.length;
    if (older === younger) return { text: "0", isOwn: false };
    if (round < 0) return { text: this.form.given[older][younger], isOwn: false };
    const place = this.form.rounds[round][1][this.lineups[2 * round + 1].indexOf(older) - 2];
    return { text: String(this.answers[place] || "?"), isOwn: true };
  }
}
