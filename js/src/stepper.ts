/** Driving the stage through a lesson: forward and back, with a sentence for each step. */
import { Controls } from "./controls";
import type { Source } from "./frame";
import { Narration } from "./narration";
import type { Driver } from "./stage";
import { Transport } from "./transport";

export function stepping(source: Source, signal: AbortSignal): Driver {
  const [transport, controls] = [new Transport(source, signal), new Controls(source)];
  const narration = new Narration();
  return {
    above: [transport.element, controls.element],
    below: [narration.element],
    mayFold: true,
    update() {
      transport.update();
      controls.update();
      narration.notify(source.notice);
    },
    draw: (scene) => narration.draw(scene),
    light: (...lit) => narration.light(...lit),
    activate: (_, byKey) => byKey && narration.whatIf.takeKeys(),
    press(event) {
      if (/^[\d.,]$/.test(event.key)) narration.whatIf.takeKeys();
      return transport.press(event);
    },
  };
}
