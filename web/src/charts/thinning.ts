import type { Position } from "../figures/pareto";

const FINEST = 48;

/** Where each value lies between the least and the greatest, from 0 to just under 1. */
function fractions(points: readonly Position[], axis: keyof Position, log: boolean): Float64Array {
  const values = new Float64Array(points.length);
  let [low, high] = [Infinity, -Infinity];
  points.forEach((point, index) => {
    const value = (values[index] = log ? Math.log(point[axis]) : point[axis]);
    low = Math.min(low, value);
    high = Math.max(high, value);
  });
  const span = 1.001 * (high - low) || 1;
  for (let index = 0; index < values.length; index++) values[index] = ((values[index] ?? 0) - low) / span;
  return values;
}

/** At most `most` points: one of each kind for each cell of the finest grid that allows it. */
export function thinned<Point extends Position>(
  points: readonly Point[],
  most: number,
  log: { x: boolean; y: boolean },
  kindOf: (point: Point) => number,
): readonly Point[] {
  if (points.length <= most) return points;
  const [across, down] = [fractions(points, "x", log.x), fractions(points, "y", log.y)];
  const kinds = points.map(kindOf);
  const kindCount = 1 + kinds.reduce((a, b) => Math.max(a, b));
  for (let cells = FINEST; ; cells = Math.floor(0.8 * cells)) {
    const taken = new Uint8Array(kindCount * cells * cells);
    const kept: Point[] = [];
    const fits = points.every((point, index) => {
      const column = Math.floor(cells * (across[index] ?? 0));
      const cell = ((kinds[index] ?? 0) * cells + column) * cells + Math.floor(cells * (down[index] ?? 0));
      if (!taken[cell]) kept.push(point);
      taken[cell] = 1;
      return kept.length <= most;
    });
    if (fits || cells === 1) return kept;
  }
}
