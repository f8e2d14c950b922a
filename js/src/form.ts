/** The entry point of a homework page, which does without Plotly and so is small enough to mail. */

import type { Homework } from "./homework/shape";
import { HomeworkView } from "./homework/view";
import { openPage, type PageProps } from "./page/open";

openPage({
  homework: ({ data, el, signal }: PageProps<Homework>) => void new HomeworkView(el, data, signal),
});
