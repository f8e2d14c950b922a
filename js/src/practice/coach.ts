/** Driving the stage through an exercise: the question, the reply, hints, and the summary. */
import { Announcer, spoken } from "../announcer";
import type { TreeWanted } from "../builder/brackets";
import { TreeBuilder } from "../builder/builder";
import { workedLine } from "../calculation";
import { button, h } from "../dom";
import type { Option, Quantity } from "../frame";
import { type Lighting, lightingFor } from "../lighting";
import type { Scene } from "../scene";
import type { Driver } from "../stage";
import { FINDING_WORK, isKeptByPath, KEPT_BY_PATH } from "../storage";
import { AnswerBox } from "./answer-box";
import { Attempts } from "./attempts";
import { Clicks, isRepeat } from "./clicks";
import { Footer } from "./footer";
import type { PracticeSource } from "./source";

const HINTS = ["Hint", "Another hint", "Show me", "Show me"];
const MARKED = "What you need is now marked in the figure.";
const TOLD = "Give that answer yourself, to go on.";
const SIGNS = { right: "✓ ", wrong: "↻ ", "": "" };

const isWorkedOut = ({ blank, formula }: Quantity) => blank || formula !== undefined;

export class Coach implements Driver {
  readonly above: HTMLElement[];
  readonly below: HTMLElement[];
  readonly bench = h("div", { class: "ps-bench" });
  #builder?: TreeBuilder;
  #bar = h("progress", { max: 1, "aria-label": "Progress" });
  #prompt = h("p", { class: "ps-prompt", tabindex: -1 });
  #box = new AnswerBox((answer) => this.#submit(answer));
  #clicks = new Clicks(this.#box.input, (answer) => this.source.send({ type: "answer", answer }));
  #choices = h("div", { class: "ps-choices" });
  #hintButton = button({}, () => this.#act("hint"));
  #fillButton = button({}, () => this.#act("fill"), "Fill in the rest");
  #tools = h(
    "div",
    { class: "ps-tools" },
    this.#fillButton,
    this.#choices,
    this.#box.element,
    this.#hintButton,
  );
  #feedback = h("p", { class: "ps-feedback" });
  #hint = h("div", { class: "ps-hint" });
  /** What a screen reader hears after each turn: the reply, and then what to do now. */
  #spoken = h("p", { class: "ps-unseen", role: "status" });
  #lines = h("div", { class: "ps-calculation", style: "--lines:1" });
  #notice = h("p", { class: "ps-notice", role: "alert" });
  #notes = h("p", { class: "ps-notes" });
  #announcer = new Announcer();
  #footer: Footer;
  #attempts: Attempts;
  #asked = "";
  #isNewQuestion = false;
  #turn = 0;
  #wantsFocus = false;
  /** Whether the student has typed on while Python was still marking their last answer. */
  #isAhead = false;

  constructor(private source: PracticeSource) {
    this.#footer = new Footer(source);
    this.#attempts = new Attempts(source);
    const asking = h(
      "div",
      { class: "ps-asking" },
      this.#prompt,
      this.#tools,
      this.#announcer.element,
    );
    const reply = h("div", { class: "ps-reply" }, this.#feedback, this.#hint);
    this.above = [this.#attempts.element, this.#bar, asking, reply, this.#notice, this.#spoken];
    this.below = [this.#lines, this.#footer.element, this.#notes];
    this.#box.input.addEventListener("input", () => {
      this.#isAhead = source.isWaiting;
      source.draft = this.#box.input.value;
    });
    // A question in it moves the table.
    new ResizeObserver(() => this.#cover()).observe(this.#attempts.element);
    queueMicrotask(() => {
      this.#root?.addEventListener("scroll", () => this.#cover(), true);
      this.#root?.addEventListener("click", (click) => this.#clicks.take(click));
    });
  }

  get #root(): HTMLElement | null {
    return this.#bar.closest(".phylostep");
  }

  update() {
    this.#footer.update();
    this.#attempts.update();
    const { notice } = this.source;
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
    // These may have moved the table, and no new frame may follow.
    this.#cover();
  }

  draw(scene: Scene) {
    const { question, feedback, done, summary, lesson, position, turn } = this.source.state;
    const isNewTurn = turn !== this.#turn;
    this.#turn = turn;
    this.#wantsFocus = isNewTurn && Boolean(this.#root?.matches(":focus-within"));
    this.#bar.value = done;
    this.#notes.textContent = [...lesson.notes, ...this.#aboutKeeping].join(" ");
    // It has been seen by now, and makes way for the work.
    if (feedback.tone === "right") this.#moveAttemptsDown();
    this.#tools.hidden = !question;
    this.#feedback.replaceChildren(...scene.names.namesIn(SIGNS[feedback.tone] + feedback.text));
    this.#feedback.dataset.tone = feedback.tone;
    const [blank] = scene.frame.featured;
    if (question) {
      this.#prompt.replaceChildren(...scene.names.namesIn(question.prompt));
      this.#box.input.ariaLabel = this.#prompt.textContent;
      const line = blank && workedLine(scene, blank, lightingFor(scene, [blank], false));
      const next = ["", "", line && MARKED, TOLD][question.hints];
      const hint = [question.hint, next].filter(Boolean).join(" ");
      this.#hint.replaceChildren(line || "", ...scene.names.namesIn(hint));
      this.#hintButton.textContent = HINTS[question.hints];
      this.#fillButton.hidden = !question.canFill;
      this.#box.element.hidden = question.options.length > 0 && !question.clicks;
    } else {
      const words = scene.frame.prose.map((p) => (typeof p === "string" ? p : scene.text(p.key)));
      this.#prompt.replaceChildren(...scene.names.namesIn(`All done. ${words.join("")}`));
      this.#hint.replaceChildren(
        h("ul", { class: "ps-summary" }, ...summary.map((each) => h("li", {}, each))),
      );
    }

    const asked = `${lesson.revision} ${position}`;
    const isNewQuestion = asked !== this.#asked;
    [this.#asked, this.#isNewQuestion] = [asked, isNewQuestion];
    if (isNewQuestion) {
      if (this.#isAhead) this.source.draft = this.#box.input.value;
      else this.#box.input.value = this.source.draft;
      this.#setBuilder(question?.tree);
      this.#choices.replaceChildren(
        ...(question?.options ?? []).map((option) =>
          button(
            {},
            (click) => isRepeat(click) || this.activate(option),
            ...scene.names.namesIn(option.label),
          ),
        ),
      );
    }
    const said = [feedback.text, isNewQuestion && this.#prompt.textContent, this.#hint.textContent];
    if (isNewTurn) this.#spoken.textContent = said.filter(Boolean).join(" ");
  }

  light(scene: Scene, lighting: Lighting, pinned?: string) {
    const shown = lighting.pointed || !this.source.state.question ? lighting.subjects : [];
    const known = shown.filter((key) => !scene.quantity(key).blank);
    const invitation = h(
      "span",
      { class: "ps-meaning" },
      "Point at a finished number to see how it was worked out.",
    );
    const lines = known.map((key) => workedLine(scene, key, lighting));
    this.#lines.hidden = !Object.values(scene.batch.numbers).some(isWorkedOut);
    this.#lines.replaceChildren(h("div", {}, ...(lines.length ? lines : [invitation])));
    this.#announcer.say(pinned ? spoken(lines.map((line) => line.textContent)) : "");
  }

  settle() {
    this.#cover();
    this.#clicks.follow(this.source.state.question?.clicks, this.#root);
    const isAhead = this.#isAhead;
    this.#isAhead &&= this.source.isWaiting;
    if (!this.#wantsFocus) return;
    this.#wantsFocus = false;
    const { question } = this.source.state;
    if (this.#root?.querySelector("td:focus")) return;
    if (!question) this.#prompt.focus();
    else if (this.#builder) this.#attendTo(this.#builder);
    else if (question.clicks) this.#attendToTree();
    else if (question.options.length === 0) {
      this.#box.input.focus();
      if (!isAhead) this.#box.input.select();
    } else if (!this.#choices.matches(":focus-within") && !this.#hintButton.matches(":focus")) {
      this.#choices.querySelector("button")?.focus();
    }
  }

  activate(picked?: Option) {
    if (picked) this.source.send({ type: "answer", answer: picked.choice });
    // Looking at a number should not cost the student their place in the box.
    else if (!this.#builder) this.#box.input.focus({ preventScroll: true });
  }

  get #aboutKeeping(): string[] {
    const { shelf, state, others } = this.source;
    if (!isKeptByPath() || !shelf.isKeeping) return [];
    const isEmpty = state.progress.isFresh && others.length === 0;
    return isEmpty ? [KEPT_BY_PATH, FINDING_WORK] : [KEPT_BY_PATH];
  }

  #setBuilder(tree?: TreeWanted | null) {
    const { input, element } = this.#box;
    if (this.#builder) this.#hintButton.before(element);
    this.#builder?.dispose();
    this.#builder = tree ? new TreeBuilder(tree, input, element) : undefined;
    if (this.#builder) this.bench.append(this.#builder.element);
  }

  /** The box is left alone, or a tablet's keyboard would cover the tree. */
  #attendTo(builder: TreeBuilder) {
    if (!this.#root?.querySelector(":is(button, input):focus")) builder.focus();
    this.#feedback.scrollIntoView({ block: "nearest" });
  }

  /** A new question is read from its start. After a wrong click the student keeps their place. */
  #attendToTree() {
    if (this.#isNewQuestion && !this.#box.input.matches(":focus")) this.#prompt.focus();
    this.#feedback.scrollIntoView({ block: "nearest" });
  }

  #moveAttemptsDown() {
    const [{ element }, footer] = [this.#attempts, this.#footer.element];
    if (element.previousSibling !== footer) footer.after(element);
  }

  #submit(answer: string) {
    if (this.source.isWaiting) return;
    this.#isAhead = false;
    // On a tablet that would bring up the keyboard, over a tree that is being clicked.
    const isTyping = this.#box.input.matches(":focus") || !this.source.state.question?.clicks;
    if (!this.#builder && isTyping) this.#box.input.select();
    this.source.send({ type: "answer", answer });
  }

  #act(type: string) {
    this.source.send({ type });
  }

  #cover() {
    this.#box.cover(this.source.state.question?.key);
  }
}
