/** On a full screen every step has the same layout, which is found by trying steps beforehand. */
import type { Scene } from "./scene";

const OPENING_STEPS = 80;
const CLOSING_STEPS = 6;
const STEPS_BETWEEN = 20;

export const isFullScreen = (element: Element) => element.closest(":fullscreen") !== null;

/** Every position of a short lesson; of a long one, both ends and some between. */
export function positionsToTry(length: number): number[] {
  const stride = Math.ceil(length / STEPS_BETWEEN);
  return Array.from({ length }, (_, at) => at).filter(
    (at) => at < OPENING_STEPS || at >= length - CLOSING_STEPS || at % stride === 0,
  );
}

/** The present scene comes first. Those of a large run may not all have arrived. */
export function scenesToTry(scene: Scene): { scenes: Scene[]; areAll: boolean } {
  const { length } = scene.lesson;
  const others = positionsToTry(length).flatMap(
    (at) => (at !== scene.position && scene.at(at)) || [],
  );
  return { scenes: [scene, ...others], areAll: others.length + 1 >= length };
}
