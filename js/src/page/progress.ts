/** A student's place among questions whose every hint and verdict Python has worked out, as
 * teaching/tutor.py keeps it. See phylostep/exports/tutor_page.py. */
import type { Offer } from "../download";
import { type Action, isAnswer, isSame, type Saved } from "../practice/saved";
import { fits, isEqual, type Nearness, namesIn, readArithmetic, type Unreadable } from "./compare";
import { carriedVerdict, type Working } from "./rounding";
import { judgeTree, type TreeAsked } from "./trees";

export interface Verdict {
  message: string;
  correct?: boolean;
  counted?: boolean;
  causes?: string[];
  carried?: boolean;
  blamesRounding?: boolean;
  answer?: unknown;
  /** Past the cap on ties, the answer that the page goes on from. */
  instead?: unknown;
  next?: number;
  /** For a mistake that can be shown, the lesson that shows it, as JSON. */
  shown?: string;
}

interface Question {
  /** As JSON, for each number of hints. The last question, which is the summary, has only this. */
  views: string[];
  /** At the end, where there are more than the exercise's own. */
  downloads?: Offer[];
  name: string;
  kind: string;
  group: string;
  /** For a number. */
  checks?: [Verdict, ...Nearness][];
  key: string;
  value: number;
  working: Working | null;
  next: number;
  /** For a choice. */
  names: string[];
  replies: Verdict[];
  unread: Verdict;
  otherwise: Verdict;
  tree?: TreeAsked;
}

export interface Exercise {
  downloads: Offer[];
  questions: Question[];
  kinds: [string, string][];
  /** The stored form of its progress, before any action. */
  progress: Saved & { format: string; version: number };
  /** Of that form, once it holds a carried answer. */
  newestVersion: number;
  name: string;
  rightBeforeFilling: number;
  shareForMastery: number;
  notYet: Verdict;
  welcome: string;
  reading: Record<Unreadable | "tooLong", string> & { longest: number };
}

type Attempt = { kind: string; wrong: number; hints: number; causes: string[] };

const WORKED = 3;
const isUnaided = ({ wrong, hints }: Attempt) => !wrong && !hints;

export class Progress {
  readonly actions: Action[] = [];
  #finished: Attempt[] = [];
  /** Answers that were accepted though they are not exact, by the keys of their blanks. */
  #rounded: Record<string, number> = {};
  question!: Question;
  attempt!: Attempt;

  constructor(private exercise: Exercise) {
    this.#goTo(0);
  }

  /** As exports/progress.py writes it. */
  get text(): string {
    const { progress, newestVersion } = this.exercise;
    const { actions } = this;
    const version = actions.some(([, did]) => did === "carried") ? newestVersion : progress.version;
    return JSON.stringify({ ...progress, version, actions });
  }

  get canFill(): boolean {
    const shown = this.#finished.filter(
      ({ kind, wrong, hints }) => kind === this.attempt.kind && !wrong && hints < WORKED,
    );
    return Boolean(this.question.checks) && shown.length >= this.exercise.rightBeforeFilling;
  }

  get summary(): string[] {
    return this.exercise.kinds.flatMap(([kind, title]) => {
      const attempts = this.#finished.filter((each) => each.kind === kind);
      if (attempts.length === 0) return [];
      const unaided = attempts.filter(isUnaided).length;
      const isMastered = unaided >= this.exercise.shareForMastery * attempts.length;
      const causes = attempts.flatMap((each) => each.causes);
      const count = (cause: string) => causes.filter((each) => each === cause).length;
      const advice = [...new Set(causes)].sort((a, b) => count(b) - count(a)).slice(0, 2);
      const slips = advice.length ? ` Along the way you ${advice.join(" or ")}.` : "";
      const verdict = isMastered ? "mastered" : "worth another try";
      return `${title}: ${verdict}, ${unaided} of ${attempts.length} right unaided.${slips}`;
    });
  }

  act(did: string, answer: unknown = null): Verdict {
    const { question, attempt } = this;
    if (did === "answer") return this.#take(answer, this.#judge(answer, true));
    if (did === "hint" && attempt.hints < WORKED) attempt.hints += 1;
    else if (did === "fill" && this.canFill) {
      if (!isUnaided(attempt)) this.#finished.push(attempt);
      while (this.question.group === question.group && this.question.kind === question.kind)
        this.#goTo(this.question.next);
    } else return { message: "" };
    this.actions.push([question.name, did, null]);
    return { message: did === "fill" ? "The rest are filled in." : "" };
  }

  /** Does a stored action again, and says whether this page could follow it. */
  repeat(action: Action): boolean {
    const [name, did, answer] = action;
    const { question } = this;
    if (name !== question.name) return false;
    if (!isAnswer(action)) {
      this.act(did);
      return true;
    }
    const { counted } = this.#take(answer, this.#judge(answer, did === "carried"));
    return Boolean(counted || question.checks);
  }

  #take(answer: unknown, verdict: Verdict): Verdict {
    const { question, attempt } = this;
    if (!verdict.counted) return verdict;
    const did = verdict.carried ? "carried" : "answer";
    this.actions.push([question.name, did, verdict.instead ?? answer]);
    if (verdict.correct) {
      if (question.checks) this.#noteRounding(String(answer));
      this.#finished.push(attempt);
      this.#goTo(verdict.next ?? question.next);
    } else {
      attempt.wrong += 1;
      attempt.causes.push(...(verdict.causes ?? []));
    }
    return verdict;
  }

  #noteRounding(answer: string) {
    const [{ key, value }, typed] = [this.question, readArithmetic(answer)];
    if (typeof typed !== "string" && !isEqual(typed.value, value)) this.#rounded[key] = typed.value;
  }

  #judge(answer: unknown, mayCarry: boolean): Verdict {
    const { checks, working, names, replies, unread, otherwise, tree } = this.question;
    if (tree) return judgeTree(String(answer), tree, replies) ?? unread;
    if (!checks) {
      const given = names.length ? namesIn(answer, names) : answer;
      return given ? (replies.find((each) => isSame(each.answer, given)) ?? otherwise) : unread;
    }
    const { reading, notYet } = this.exercise;
    const text = typeof answer === "string" ? answer : "";
    const typed = text.length > reading.longest ? "tooLong" : readArithmetic(text);
    if (typeof typed === "string") return { message: reading[typed] };
    const [verdict = notYet, , places] = checks.find(([, ...near]) => fits(typed, ...near)) ?? [];
    if (verdict.correct || !mayCarry || !working) return verdict;
    const slip = places === null ? verdict : undefined;
    const carried = carriedVerdict(working, typed, this.#rounded, slip);
    return carried && carried.message !== verdict.message ? carried : verdict;
  }

  #goTo(number: number) {
    this.question = this.exercise.questions[number];
    this.attempt = { kind: this.question.kind, wrong: 0, hints: 0, causes: [] };
  }
}
