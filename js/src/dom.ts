/** Building elements. Strings always become text nodes, so users' labels can never be markup. */

type Attributes = Record<string, string | number | boolean | undefined | null>;
type Child = Node | string | undefined | null | false;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const name in attributes) setAttribute(element, name, attributes[name]);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function setAttribute(element: Element, name: string, value: Attributes[string]) {
  if (value === undefined || value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) setAttribute(element, name, attributes[name]);
  element.append(...children);
  return element;
}

export function icon(path: string): SVGElement {
  return svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: path }));
}

export function button(
  attributes: Attributes,
  action: (click: MouseEvent) => void,
  ...children: Child[]
) {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

export function iconButton(label: string, path: string, action: () => void) {
  return button({ class: "ps-icon", "aria-label": label, title: label }, action, icon(path));
}

/** A row of buttons of which one is pressed. */
export function toggle(
  label: string,
  options: string[],
  value: string,
  pick: (to: string) => void,
) {
  const buttons = options.map((option) =>
    button({ "aria-pressed": String(option === value) }, () => pick(option), option),
  );
  const group = { class: "ps-toggle", role: "group", "aria-label": label, title: label };
  return h("div", group, ...buttons);
}

export const typeSize = (element: Element) => Number.parseFloat(getComputedStyle(element).fontSize);

/** In pixels. It is larger on a full screen. */
export const leastType = (element: Element) =>
  Number.parseFloat(getComputedStyle(element).getPropertyValue("--least"));

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function afterPaint(action: () => void) {
  // A hidden tab paints nothing, and would wait for ever.
  if (document.hidden) action();
  else requestAnimationFrame(() => setTimeout(action));
}

/** Some hosts render a widget first, and only then put it in the page or in a shadow root. */
export function whenAttached(element: Element, action: () => void) {
  const observer = new ResizeObserver(() => {
    if (!element.isConnected) return;
    observer.disconnect();
    // Later, since what it does may resize things.
    requestAnimationFrame(action);
  });
  if (!element.isConnected) observer.observe(element);
}

const FOCUS_ATTRIBUTES = ["tabindex", "data-lm-suppress-shortcuts"];

/** Makes `shown` like `wanted` by changing only what differs, which spares the browser restyling
 * the rest. Listeners on `wanted` are not carried over. */
export function morph(shown: Element, wanted: Element) {
  for (const name of shown.getAttributeNames()) {
    const holdsFocus = FOCUS_ATTRIBUTES.includes(name) && shown.matches(":focus");
    if (!wanted.hasAttribute(name) && !holdsFocus) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  const children = [...wanted.childNodes];
  while (shown.childNodes.length > children.length) shown.lastChild?.remove();
  children.forEach((child, at) => {
    const old = shown.childNodes[at];
    if (!old) shown.append(child);
    else if (old.nodeName !== child.nodeName) old.replaceWith(child);
    else if (old instanceof Element) morph(old, child as Element);
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  });
}

/** Safari reads a download's address only later, perhaps once it has asked the user. */
const DOWNLOAD_KEPT_MS = 600_000;

export function download(name: string, content: BlobPart) {
  // With no type of its own, a browser may take it for text and add .txt to its name.
  const type = name.endsWith(".json") ? "application/json" : "application/octet-stream";
  const file = new Blob([content], { type });
  const link = h("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS);
}
