/** What a reader would find wrong with a labelled tree. It shares no geometry with the placer, and
 * is given to the browser tests too, as text, so it refers to nothing outside itself.
 *
 * A label is {text, node, isOnBranch, covers, box: [left, top, right, bottom], leader?}, and a
 * branch {node, parent, corners}, from its node to its parent. */
export function faults(labels, branches, [width, height]) {
  const pointsOn = (corners) =>
    corners.slice(1).flatMap(([x1, y1], at) => {
      const [x0, y0] = corners[at];
      const count = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 2) || 1;
      return Array.from({ length: count + 1 }, (_, step) => [
        x0 + ((x1 - x0) * step) / count,
        y0 + ((y1 - y0) * step) / count,
      ]);
    });
  const outside = ([left, top, right, bottom], [x, y]) =>
    Math.max(left - x, x - right, top - y, y - bottom);
  const gap = (box, points) =>
    points.reduce((least, each) => Math.min(least, outside(box, each)), 1e9);
  const reach = ([x, y], points) =>
    Math.sqrt(
      points.reduce((least, each) => Math.min(least, (each[0] - x) ** 2 + (each[1] - y) ** 2), 1e9),
    );
  const lines = branches.map((branch) => ({ ...branch, points: pointsOn(branch.corners) }));
  const found = [];
  for (const label of labels) {
    const { text, node, box, leader, isOnBranch, covers } = label;
    const fault = (is, what) => is && found.push(`${text} (of ${node}) ${what}`);
    const [left, top, right, bottom] = box;
    const led = leader ? pointsOn(leader) : [];
    fault(left < 0 || top < 0 || right > width + 0.5 || bottom > height + 0.5, "is cut off");
    for (const other of labels.filter((each) => each !== label)) {
      const [l, t, r, b] = other.box;
      fault(Math.min(right - l, r - left, bottom - t, b - top) > 0.1, `lies on ${other.text}`);
      fault(gap(other.box, led) < 0, `has a leader through ${other.text}`);
    }
    const own = lines.filter((line) => line.node === node || (!isOnBranch && line.parent === node));
    const foreign = lines.filter((line) => !own.includes(line));
    for (const line of covers ? foreign : lines) {
      fault(gap(box, line.points) < 0, `lies on branch ${line.node}`);
    }
    if (own.length === 0) continue;
    const [{ corners, points }] = own;
    const at = own[0].node === node ? corners[0] : corners.at(-1);
    if (leader) {
      fault(reach(leader[0], isOnBranch ? points : [at]) > 1.5, "has a leader from elsewhere");
      fault(outside(box, leader[1]) > 1, "is not reached by its leader");
      for (const line of foreign) {
        fault(
          led.some((point) => reach(point, line.points) < 1.45),
          `has a leader over branch ${line.node}`,
        );
      }
    } else if (!isOnBranch) {
      fault(outside(box, at) > bottom - top, "is far from its node");
    } else if (gap(box, points) > 0) {
      const middle = [(left + right) / 2, (top + bottom) / 2];
      const isNearer = (line) => reach(middle, line.points) < reach(middle, points);
      fault(gap(box, points) > 0.75 * (bottom - top), "is far from its branch");
      fault(foreign.some(isNearer), "is nearer another branch");
    }
  }
  return found;
}
