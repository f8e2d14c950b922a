/** Tables that are too large for their place. */

/** Less than a cell's padding. */
const SLACK_PX = 2;

/** Makes such a view one that the keyboard can scroll, and brings the step's own number into it. */
export function showMarked(view: HTMLElement) {
  const scrolls = view.scrollWidth > view.clientWidth || view.scrollHeight > view.clientHeight;
  view.tabIndex = scrolls ? 0 : -1;
  const marked =
    view.querySelector("td[data-mark=chosen]") ?? view.querySelector("[data-light=subject]");
  if (scrolls && marked) {
    const [cell, box] = [marked, view].map((each) => each.getBoundingClientRect());
    const beyond = (start: number, end: number, from: number, to: number) =>
      start < from + 0.3 * (to - from) || end > to - 20 ? (start + end - from - to) / 2 : 0;
    view.scrollBy(
      beyond(cell.left, cell.right, box.left, box.right),
      beyond(cell.top, cell.bottom, box.top, box.bottom),
    );
  }
  const found = scrolls && view.querySelector("tr[data-found]");
  if (found) {
    const [row, box] = [found, view].map((each) => each.getBoundingClientRect());
    const isOutside = row.top - row.height < box.top || row.bottom > box.top + view.clientHeight;
    if (isOutside) view.scrollBy(0, (row.top + row.bottom - box.top - box.bottom) / 2);
  }
  blankCutNumbers(view);
}

/** A number that is partly out of sight reads as another number, so it is left blank. */
export function blankCutNumbers(view: HTMLElement) {
  const isScrolled = view.scrollWidth > view.clientWidth;
  if (!isScrolled && !view.querySelector("[data-cut]")) return;
  const { left } = view.getBoundingClientRect();
  const right = left + view.clientWidth;
  const cuts = [...view.querySelectorAll("tr")].flatMap((row) => {
    // A row's heading may stay where it is, over the numbers that pass it.
    const [heading, ...cells] = row.cells;
    const from = Math.max(left, heading.getBoundingClientRect().right);
    return cells.map((cell): [HTMLElement, boolean] => {
      const box = cell.getBoundingClientRect();
      return [cell, box.left < from - SLACK_PX || box.right > right + SLACK_PX];
    });
  });
  for (const [cell, isCut] of cuts) cell.toggleAttribute("data-cut", isCut);
}
