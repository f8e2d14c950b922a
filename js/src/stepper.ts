/** Driving the stage through a lesson: forward and back, with a sentence for each step. */
import { Controls } from "./controls";
import { FindBox } from "./find/box";
import { Report } from "./find/report";
import type { Search } from "./find/search";
import type { Source } from "./frame";
import { Narration } from "./narration";
import type { Driver } from "./stage";
import { Transport } from "./transport";

export function stepping(source: Source & { search: Search }, signal: AbortSignal): Driver {
  const [transport, controls] = [new Transport(source, signal), new Controls(source)];
  const narration = new Narration();
  const [box, report] = [new FindBox(source, source.search), new Report()];
  transport.element.append(box.element);
  return {
    above: [transport.element, controls.element, report.element],
    below: [narration.element],
    mayFold: true,
    update() {
      transport.update();
      controls.update();
      box.element.hidden = !source.lesson.taxa;
      narration.notify(source.notice);
    },
    draw(scene) {
      report.draw(scene);
      narration.draw(scene);
    },
    light: (...lit) => narration.light(...lit),
    activate: (_, byKey) => byKey && narration.whatIf.takeKeys(),
    press(event) {
      if (/^[\d.,]$/.test(event.key)) narration.whatIf.takeKeys();
      return transport.press(event);
    },
  };
}
