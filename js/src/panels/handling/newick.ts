/** The tree's Newick, in which each node's stretch of text is an element. */
import { h } from "../../dom";
import { childrenOf, type HandledNode } from "./spec";

export function newickOf(nodes: HandledNode[]): (HTMLElement | string)[] {
  const spans = new Map(nodes.map(({ id }) => [id, h("span", { "data-branches": id })]));
  const span = ({ id }: HandledNode) => spans.get(id) as HTMLElement;
  for (const node of nodes) {
    const parts = childrenOf(nodes, node.id).flatMap((child, at) =>
      at ? [",", h("wbr"), span(child)] : ["(", span(child)],
    );
    span(node).append(...parts, ...(parts.length ? [h("wbr"), ")"] : []), node.newick);
  }
  return [span(nodes[0]), ";"];
}
