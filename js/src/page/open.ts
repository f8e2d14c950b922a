/** Starting a page that phylostep/exports/page.py or exports/site wrote. */

export interface PageProps<Data> {
  data: Data;
  el: HTMLElement;
  /** Never aborted: a page's view lasts as long as the page. */
  signal: AbortSignal;
}

export type PageRenderer = (props: PageProps<never>) => void | Promise<void>;

/** Does nothing in a notebook, where the loader calls a renderer instead. */
export function openPage(pages: Record<string, PageRenderer>) {
  const { signal } = new AbortController();
  openViews(pages, signal);
  const el = document.getElementById("phylostep-page");
  const text = document.getElementById("phylostep-data")?.textContent;
  if (!el?.dataset.renderer || !text) return;
  el.replaceChildren();
  pages[el.dataset.renderer]({ data: JSON.parse(text) as never, el, signal });
}

/** The views among a site's prose, from the top down, so that the first is ready first. */
async function openViews(pages: Record<string, PageRenderer>, signal: AbortSignal) {
  for (const el of document.querySelectorAll<HTMLElement>("[data-phylostep-view]")) {
    const { phylostepView: renderer = "", packed } = el.dataset;
    delete el.dataset.packed;
    el.replaceChildren();
    // A view that has a page to itself takes the focus, which here would scroll the reader away.
    el.inert = true;
    await pages[renderer]({ data: packed as never, el, signal });
    el.inert = false;
  }
}

/** The data that `packed` in page.py was given. */
export async function unpacked<Data>(text: string): Promise<Data> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}
