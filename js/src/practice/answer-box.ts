/** The one box that answers are typed into. It stays put in the page, and so keeps the focus and
 * a tablet's keyboard, but is drawn over the cell that it fills. */
import { h } from "../dom";

export class AnswerBox {
  readonly input = h("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  readonly element = h(
    "form",
    { class: "ps-answer" },
    this.input,
    h("button", { type: "submit" }, "Check"),
  );

  constructor(submit: (text: string) => void) {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.input.value.trim()) submit(this.input.value);
    });
  }

  cover(key: string | null | undefined) {
    const root = this.element.closest<HTMLElement>(".phylostep");
    const blanks = root?.querySelectorAll<HTMLElement>(".ps-figure td[data-key]") ?? [];
    const blank = [...blanks].find((each) => each.dataset.key === key);
    this.input.classList.toggle("ps-over", Boolean(blank));
    this.input.style.cssText = "";
    if (!root || !blank) return;
    const [frame, cell] = [root.getBoundingClientRect(), blank.getBoundingClientRect()];
    const { style } = this.input;
    // It grows to the right, away from the row that is being added up.
    style.left = `${cell.left - frame.left - root.clientLeft + root.scrollLeft}px`;
    style.maxWidth = `min(14em, ${frame.right - cell.left - 4}px)`;
    style.top = `${cell.top + cell.height / 2 - frame.top - root.clientTop + root.scrollTop}px`;
    style.minWidth = `max(${cell.width}px, 2.6em)`;
    // Any smaller, and a tablet zooms the page when the box takes the focus.
    style.fontSize = `max(${getComputedStyle(blank).fontSize}, 16px)`;
  }
}
