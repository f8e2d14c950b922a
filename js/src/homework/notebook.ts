/** The form under a kernel, which is sent the answers so as to keep them in a file too. */
import type { RenderProps } from "@anywidget/types";
import type { Homework } from "./shape";
import { HomeworkView } from "./view";

export function inNotebook({ model, el, signal }: RenderProps) {
  const homework: Homework = JSON.parse(model.get("state"));
  const view = new HomeworkView(el, homework, signal);
  const { work } = view;
  work.take(model.get("kept"), true);
  const saved = `Saved beside this notebook as ${homework.fileName}. Hand in that file.`;
  let isKept = model.get("kept") === work.text;
  let patience = 0;
  view.whereKept = () => (isKept ? saved : "");
  const check = () => {
    isKept = model.get("kept") === work.text;
    view.update();
  };
  // Waiting a little keeps the words from flickering at each key.
  view.onChange = () => {
    model.send(work.text);
    clearTimeout(patience);
    patience = setTimeout(check, 1500);
  };
  model.on("change:kept", () => model.get("kept") === work.text && check());
  if (work.isBegun && !isKept) view.onChange();
  view.update();
}
