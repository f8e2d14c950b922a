/** What a click on the tree can be set to do, in words. */

export interface Tool {
  /** As Python knows it. */
  kind: "rotate" | "pick" | "move" | "reroot" | "collapse";
  title: string;
  hint: string;
}

export const TOOLS: Tool[] = [
  { kind: "rotate", title: "Rotate", hint: "Click a fork to turn it round." },
  { kind: "pick", title: "Pick tips", hint: "Click some tips. Are they a clade?" },
  {
    kind: "move",
    title: "Move",
    hint: "Drag a branch onto another, or click one and then the other.",
  },
  { kind: "reroot", title: "Reroot", hint: "Click the branch on which the root is to go." },
  { kind: "collapse", title: "Collapse", hint: "Click a branch between two forks to remove it." },
];

export const LANDING = "Now click the branch that it is to join, or the same one to let go.";
export const NEEDS_PYTHON = "That needs Python: open this tree in a notebook.";
