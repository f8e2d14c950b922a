/** PNGs made by the browser, of what has been drawn already. */
import { h } from "./dom";
import { SHEETS } from "./shell";

/** 300 dots to the inch; and the largest canvas that every browser allows. */
const [USUAL_SCALE, MOST_PIXELS, LONGEST_SIDE] = [300 / 96, 16_000_000, 32_000];
const [SLIDE_WIDTH, SLIDE_HEIGHT] = [1920, 1080];
const TOO_LARGE = "This figure is too large for a PNG that could be read. Take the SVG.";
const NOT_ON_A_SLIDE =
  ".ps-transport, .ps-controls, .ps-footer, .ps-attempts, progress, .ps-header > :not(.ps-heading), .ps-options, .ps-tools, .ps-answer, .ps-toggle, .ps-icon, .ps-notice";

async function imageOf(svg: string): Promise<HTMLImageElement> {
  // From a blob's address it would taint the canvas.
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  return image;
}

/** With the image as large as fits, in the middle. */
function png(image: HTMLImageElement, width: number, height: number, paper: string): Promise<Blob> {
  const canvas = h("canvas", { width: Math.round(width), height: Math.round(height) });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const scale = Math.min(width / image.width, height / image.height);
  const [across, down] = [scale * image.width, scale * image.height];
  context.fillStyle = paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, (width - across) / 2, (height - down) / 2, across, down);
  return new Promise((made, failed) =>
    canvas.toBlob((blob) => (blob ? made(blob) : failed(new Error(TOO_LARGE)))),
  );
}

export async function svgAsPng(svg: string): Promise<Blob> {
  const image = await imageOf(svg);
  const { width, height } = image;
  const fitting = [
    Math.sqrt(MOST_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  ];
  const scale = Math.min(USUAL_SCALE, ...fitting);
  if (scale < 0.75) throw new Error(TOO_LARGE);
  return png(image, scale * width, scale * height, "#fff");
}

/** What a copy of an element does not carry by itself. */
function copyState(shown: Element, copy: HTMLElement) {
  if (shown instanceof HTMLCanvasElement) {
    copy.style.background = `url(${shown.toDataURL()}) 0 0 / 100% 100%`;
    copy.style.cssText += `;display:block;width:${shown.offsetWidth}px;height:${shown.offsetHeight}px`;
  }
  if (shown.scrollLeft || shown.scrollTop) {
    for (const child of copy.querySelectorAll<HTMLElement>(":scope > :first-child")) {
      child.style.margin = `${-shown.scrollTop}px 0 0 ${-shown.scrollLeft}px`;
    }
  }
}

/** The view as it is on the screen, less its controls. So it can show no more than the screen. */
export async function viewAsSlide(root: HTMLElement): Promise<Blob> {
  const copy = root.cloneNode(true) as HTMLElement;
  const copies = copy.querySelectorAll<HTMLElement>("*");
  const { backgroundColor, fontSize, rowGap } = getComputedStyle(root);
  let height = root.offsetHeight;
  root.querySelectorAll<HTMLElement>("*").forEach((shown, at) => {
    copyState(shown, copies[at]);
    if (!shown.matches(NOT_ON_A_SLIDE)) return;
    if (shown.parentElement !== root) copies[at].style.opacity = "0";
    else {
      copies[at].remove();
      if (shown.offsetHeight) height -= shown.offsetHeight + Number.parseFloat(rowGap);
    }
  });
  const width = root.offsetWidth;
  Object.assign(copy.style, { fontSize, height: `${height}px`, borderColor: "transparent" });
  copy.toggleAttribute("data-was-full", root.matches(":fullscreen, .ps-screen:fullscreen *"));
  const css = SHEETS.join("").replaceAll(":fullscreen", "[data-was-full]");
  const still = "*{animation:none!important;scrollbar-width:none}";
  const page = new XMLSerializer().serializeToString(
    h("div", {}, h("style", {}, css, still), copy),
  );
  const size = `width="${width}" height="${Math.ceil(height)}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${page}</foreignObject></svg>`;
  // A phone's view is upright, and would be lost in the middle of a slide.
  const [across, down] = width > height ? [SLIDE_WIDTH, SLIDE_HEIGHT] : [3 * width, 3 * height];
  return png(await imageOf(svg), across, down, backgroundColor);
}
