/** Starting a page that phylostep/exports/page.py wrote. */

export interface PageProps<Data> {
  data: Data;
  el: HTMLElement;
  /** Never aborted: a page's view lasts as long as the page. */
  signal: AbortSignal;
}

export type PageRenderer = (props: PageProps<never>) => void | Promise<void>;

/** Does nothing in a notebook, where the loader calls a renderer instead. */
export function openPage(pages: Record<string, PageRenderer>) {
  const el = document.getElementById("phylostep-page");
  const text = document.getElementById("phylostep-data")?.textContent;
  if (!el?.dataset.renderer || !text) return;
  el.replaceChildren();
  const { signal } = new AbortController();
  pages[el.dataset.renderer]({ data: JSON.parse(text) as never, el, signal });
}

/** The data that `packed` in page.py was given. */
export async function unpacked<Data>(text: string): Promise<Data> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}
