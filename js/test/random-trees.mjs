/** Seeded trees, with the steps that methods show on them, as Python would send them. */
import { Shape } from "../src/panels/tree/shape";
import { Scene } from "../src/scene";

const NAMES = [
  (tip) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[tip % 26],
  (tip) => `No${1207 + 31 * tip}S`,
  (tip, random) =>
    `${random.pick(["Pan", "Ursus", "Ailuropoda"])} ${"abcdefghijkl".slice(random.below(9))}${tip}`,
];
const HEADERS = (tip) => `XX_0${12920 + tip}.1 isolate from a museum skin, partial sequence`;
const LENGTHS = [
  (random) => [random.below(12), 0],
  (random) => [0.2 * random.next(), 4],
  (random) => [0.02 * random.next() ** 4, 5],
];

export function seeded(seed) {
  let state = seed * 7919 + 1;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  next();
  const below = (end) => Math.floor(next() * end);
  return { next, below, pick: (items) => items[below(items.length)] };
}

/** From balanced to a caterpillar. An unrooted tree ends in a fork of three. */
function topology(random, tips, rooted, isBinary) {
  const loose = Array.from({ length: tips }, (_, tip) => tip);
  const [children, ladder] = [loose.map(() => []), random.pick([0, 0, 0.5, 1])];
  const take = (at) => loose.splice(at, 1)[0];
  while (loose.length > (rooted ? 2 : 3)) {
    const first = take(random.next() < ladder ? loose.length - 1 : random.below(loose.length));
    const pair = [first, take(random.below(loose.length))];
    if (!isBinary && loose.length > 3 && random.next() < 0.3) pair.push(take(0));
    loose.push(children.push(random.below(2) ? pair : pair.reverse()) - 1);
  }
  children.push(loose);
  const parents = children.map((_, node) => children.findIndex((each) => each.includes(node)));
  return { children, parents };
}

function layouts({ children, parents }, lengths) {
  const [size, height] = [[], []];
  children.forEach((below, node) => {
    size[node] = below.reduce((sum, child) => sum + size[child], 0) || 1;
    height[node] = Math.max(-1, ...below.map((child) => height[child])) + 1;
  });
  const root = parents.length - 1;
  const [first, depth, even, x, y, row] = [0, 1, 2, 3, 4, 5].map(() => parents.map(() => 0));
  for (let parent = root; parent >= 0; parent--) {
    let start = first[parent];
    for (const node of children[parent]) {
      const angle = (2 * Math.PI * (start + size[node] / 2)) / size[root];
      const length = Math.max(lengths[node], 5e-4 * Math.max(...lengths));
      [first[node], depth[node]] = [start, depth[parent] + lengths[node]];
      [x[node], y[node]] = [
        x[parent] + length * Math.cos(angle),
        y[parent] + length * Math.sin(angle),
      ];
      even[node] = even[parent] + (1 - even[parent]) / (height[node] + 1);
      start += size[node];
    }
  }
  children.forEach((below, node) => {
    row[node] = below.length ? (row[below[0]] + row[below.at(-1)]) / 2 : first[node];
  });
  const rows = (across) => ({ x: across, y: row, elbows: true });
  const heights = depth.map((each) => Math.max(...depth) - each);
  return {
    unrooted: { x, y, elbows: false },
    rectangular: rows(depth),
    cladogram: rows(even),
    dendrogram: rows(heights),
  };
}

/** For each kind of lesson: its layouts, and the steps, given a way to make a number. */
export const LESSONS = {
  joining: { layouts: ["rectangular", "rectangular", "unrooted"], steps: joins },
  clustering: { layouts: ["dendrogram"], rooted: true, steps: joins },
  support: {
    layouts: ["rectangular", "rectangular", "unrooted"],
    isNameless: true,
    steps: ({ inner }, number, random) =>
      [0, 3, 101].map((most) => ({
        numbersMatter: true,
        numbers: Object.fromEntries(
          most ? inner.slice(0, -1).map((node) => [node, number(random.below(most))]) : [],
        ),
      })),
  },
  placing: {
    layouts: ["cladogram"],
    isNameless: true,
    steps: ({ branches }, number, random) => [
      { notes: branches.map((node) => note(node, [number(90 + random.below(900))], true)) },
    ],
  },
  fitch: {
    layouts: ["cladogram"],
    rooted: true,
    steps: sites((number, random) => [
      [number(random.pick(["{A}", "{A,T}", "{A,C,T}"])), number("+1")],
      [],
    ]),
  },
  sankoff: {
    layouts: ["cladogram"],
    rooted: true,
    steps: sites((number, random) => [
      [..."ACGT"].map(() => number(random.below(30) / 2)),
      [..."ACGT"],
    ]),
  },
};

const note = (node, cells, onBranch = false, headings = []) => ({
  node,
  cells,
  onBranch,
  headings,
});

function joins({ geometry, tips, inner, children }, number) {
  const steps = [{ loose: tips, star: !geometry.rooted }];
  for (const node of inner) {
    const { loose, numbers, star } = steps.at(-1);
    const fresh = children[node];
    const added = fresh.map((child) => [child, number(geometry.lengths[child])]);
    steps.push({
      star,
      fresh,
      loose: node === inner.at(-1) ? [] : [...loose.filter((each) => !fresh.includes(each)), node],
      numbers: { ...numbers, ...Object.fromEntries(added) },
    });
  }
  return steps;
}

/** Boxes rise from the tips to the root, and then give way to states and changes. */
function sites(risen) {
  return ({ tips, inner, branches }, number, random) => {
    const leaves = tips.map((tip) => note(tip, [number("A")]));
    const boxes = inner.map((node) => {
      const [cells, headings] = risen(number, random);
      return note(node, cells, false, headings);
    });
    const states = inner.map((node) => note(node, [number("G")], false, ["{A,G}"]));
    const changes = () =>
      branches.filter(() => random.next() < 0.25).map((node) => note(node, [number("A→G")], true));
    const notes = [
      [],
      boxes.slice(0, inner.length >> 1),
      boxes,
      [...states, ...changes()],
      [...states, ...changes()],
    ];
    return notes.map((each) => ({ boldNames: true, notes: [...leaves, ...each] }));
  };
}

const PLAIN = {
  geometry: "tree",
  loose: [],
  fresh: [],
  numbers: {},
  notes: [],
  boxesToCome: [],
  notesLeftOut: 0,
};

/** Each step's shape and scene. Unless `isSentAhead`, no step can be seen from another. */
export function scenesOf(geometry, layout, steps, numbers = {}, isSentAhead = true) {
  const specs = steps.map((step) => ({ ...PLAIN, ...step }));
  const frames = specs.map(({ nodeMarks = {} }, at) => ({ panels: [at], marks: {}, nodeMarks }));
  const batch = { frames, parts: specs, numbers };
  const lesson = { length: specs.length, revision: 0, names: [], batch };
  const source = { lesson, batchAt: () => (isSentAhead ? batch : undefined) };
  return specs.map((spec, at) => [
    new Shape(spec, geometry, layout),
    new Scene(source, batch, false, { font: "sans-serif" }, false, at),
  ]);
}

export function randomLesson(random, kind, count, hasHeaders = false) {
  const { rooted = false, isNameless, steps, layouts: offered } = LESSONS[kind];
  const tree = topology(random, count, rooted, steps === joins || random.below(3) > 0);
  const { children, parents } = tree;
  const nodes = parents.map((_, node) => node);
  const [tips, inner, branches] = [nodes.slice(0, count), nodes.slice(count), nodes.slice(0, -1)];
  const [name, length, layout] = [
    hasHeaders ? HEADERS : random.pick(NAMES),
    random.pick(LENGTHS),
    random.pick(offered),
  ];
  const drawn = nodes.map(() => length(random));
  const lengths = drawn.map(([value], node) => (node ? value : value || 1));
  if (layout === "dendrogram") {
    const heights = [];
    for (const node of nodes) {
      heights[node] =
        node < count
          ? 0
          : Math.max(...children[node].map((child) => heights[child] + lengths[child]));
      for (const child of children[node]) lengths[child] = heights[node] - heights[child];
    }
  }
  const shapeOnly = layout === "cladogram";
  const geometry = {
    tips: count,
    rooted,
    parents,
    shapeOnly,
    names: [
      ...tips.map((tip) => name(tip, random)),
      ...inner.map((node) => (isNameless ? "" : NAMES[0](node))),
    ],
    lengths: nodes.map((node) =>
      shapeOnly || parents[node] < 0 ? "" : lengths[node].toFixed(drawn[0][1]),
    ),
    heightAxis: layout === "dendrogram" ? "height" : "",
  };
  const numbers = {};
  let made = 0;
  const number = (text) => {
    numbers[`n${++made}`] = { decimal: String(text) };
    return `n${made}`;
  };
  const specs = steps({ geometry, children, tips, inner, branches }, number, random);
  const isSentAhead = steps !== joins || random.below(2) === 0;
  return scenesOf(geometry, layouts(tree, lengths)[layout], specs, numbers, isSentAhead);
}
