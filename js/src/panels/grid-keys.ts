/** Makes a table one stop for the Tab key, with the arrow keys moving among its numbers. */

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function addGridKeys(table: HTMLTableElement) {
  const first =
    table.querySelector<HTMLElement>("td[data-mark=chosen]") ??
    table.querySelector<HTMLElement>("td[data-key]");
  if (first) first.tabIndex = 0;
  table.addEventListener("keydown", (event) => {
    const from = event.target;
    if (!(event.key in MOVES && from instanceof HTMLTableCellElement)) return;
    event.preventDefault();
    event.stopPropagation();
    const [down, across] = MOVES[event.key];
    const row = (from.parentElement as HTMLTableRowElement).rowIndex;
    for (let away = 1; ; away++) {
      const to = table.rows[row + down * away]?.cells[from.cellIndex + across * away];
      if (!to) return;
      if (!to.dataset.key) continue;
      to.tabIndex = 0;
      to.focus();
      return from.removeAttribute("tabindex");
    }
  });
}
