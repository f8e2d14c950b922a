/** All that is sent with each widget: it fetches the bundle from a shared model, once a page. */
import type { RenderProps } from "@anywidget/types";

type Bundle = typeof import("./view");

const page = globalThis as { phylostepBundles?: Record<number, Promise<Bundle>> };

async function load(source: string): Promise<Bundle> {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

export default {
  async render(props: RenderProps) {
    // JupyterLab holds on to the last view of every widget, even a closed one.
    props.signal.addEventListener("abort", () => props.el.replaceChildren());
    const holder = await props.host.getModel(props.model.get("bundle"));
    const checksum = holder.get("checksum");
    page.phylostepBundles ??= {};
    page.phylostepBundles[checksum] ??= load(holder.get("source"));
    const bundle = await page.phylostepBundles[checksum];
    if (!props.signal.aborted) await bundle.default.render(props);
  },
};
