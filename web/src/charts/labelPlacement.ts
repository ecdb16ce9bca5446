/** Finds places for labels where they cover no other label or its leader and, if they can, nothing else. */
import type { Position } from "../figures/pareto";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Wish extends Position {
  /** Of each wording, the preferred one first. */
  widths: number[];
  /** May stand further off, with a line to its point. */
  important: boolean;
}

export const LABEL_HEIGHT = 14;
export const NEAR = 11;

const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, 1],
  [1, 1],
  [-1, -1],
  [0, -1],
  [0, 1],
] as const;

export const overlap = (a: Box, b: Box): boolean =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

const contains = (outer: Box, inner: Box): boolean =>
  inner.left >= outer.left &&
  inner.top >= outer.top &&
  inner.left + inner.width <= outer.left + outer.width &&
  inner.top + inner.height <= outer.top + outer.height;

const FAR = [22, 36, 52, 68, 84];
const OVERHANG = 6;

/** Below or above its point like a flag on a pole, which leaves room for a neighbour's pole. */
const flags = ({ x, y }: Position, width: number, reach: number): Box[] =>
  [y + reach, y - reach - LABEL_HEIGHT].flatMap((top) =>
    [x - OVERHANG, x + OVERHANG - width].map((left) => ({ left, top, width, height: LABEL_HEIGHT })),
  );

function candidates(wish: Wish, width: number): Box[] {
  const { x, y, important } = wish;
  const beside = (reach: number) =>
    DIRECTIONS.map(([across, down]) => {
      const gap = across && down ? 0.7 * reach : reach;
      return {
        left: x + across * (gap + width / 2) - width / 2,
        top: y + down * (gap + LABEL_HEIGHT / 2) - LABEL_HEIGHT / 2,
        width,
        height: LABEL_HEIGHT,
      };
    });
  const far = important ? FAR.flatMap((reach) => [...flags(wish, width, reach), ...beside(reach)]) : [];
  return [...beside(NEAR), ...far];
}

export const around = ({ x, y }: Position, radius: number): Box => ({
  left: x - radius,
  top: y - radius,
  width: 2 * radius,
  height: 2 * radius,
});

export const nearestOn = (box: Box, { x, y }: Position): Position => ({
  x: Math.min(Math.max(x, box.left), box.left + box.width),
  y: Math.min(Math.max(y, box.top), box.top + box.height),
});

function distance(point: Position, box: Box): number {
  const { x, y } = nearestOn(box, point);
  return Math.hypot(x - point.x, y - point.y);
}

export const needsLeader = (point: Position, box: Box): boolean => distance(point, box) > NEAR + 1;

type Leader = [from: Position, to: Position];

export function crosses([from, to]: Leader, box: Box): boolean {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const bounds = {
    ...{ left: Math.min(from.x, to.x), width: Math.abs(across) },
    ...{ top: Math.min(from.y, to.y), height: Math.abs(down) },
  };
  if (!overlap(bounds, box)) return false;
  // Along the line's normal, its distance from the box's centre against the box's own reach.
  const offset = across * (box.top + box.height / 2 - from.y) - down * (box.left + box.width / 2 - from.x);
  return 2 * Math.abs(offset) < Math.abs(across) * box.height + Math.abs(down) * box.width;
}

export interface Obstacles {
  /** Never covered. */
  firm: readonly Box[];
  /** Covered only by an important label that has no other place. */
  yielding: readonly Box[];
  /** All points. A label without a leader must be nearest to its own. */
  marks: readonly Position[];
}

export interface Place extends Box {
  wording: number;
}

/** A place for each wish, or undefined where there is no room. Earlier wishes choose first. */
export function placeLabels(
  wishes: readonly Wish[],
  { firm, yielding, marks }: Obstacles,
  frame: Box,
): (Place | undefined)[] {
  const taken = [...firm];
  const labels: Box[] = [];
  const leaders: Leader[] = [];
  const clearOf = (boxes: readonly Box[]) => (place: Box) => !boxes.some((box) => overlap(place, box));
  return wishes.map((wish) => {
    const places = wish.widths.flatMap((width, wording) =>
      candidates(wish, width).map((box) => ({ ...box, wording })),
    );
    // Only what lies this near can matter, which spares a crowded chart most of the tests.
    const range = (wish.important ? Math.max(...FAR) : NEAR) + LABEL_HEIGHT + NEAR + 6;
    const band = { ...frame, top: wish.y - range, height: 2 * range };
    const inTheWay = yielding.filter((box) => overlap(box, band));
    const neighbours = marks.filter((mark) => Math.abs(mark.y - wish.y) <= range);
    const leaderTo = (place: Box): Leader => [wish, nearestOn(place, wish)];
    const isFree = (place: Box) =>
      contains(frame, place) &&
      clearOf(taken)(place) &&
      !leaders.some((leader) => crosses(leader, place)) &&
      !(needsLeader(wish, place) && labels.some((label) => crosses(leaderTo(place), label)));
    const isPlain = (place: Box) =>
      needsLeader(wish, place) ||
      neighbours.every(
        (mark) => distance(mark, place) > NEAR + 6 || Math.hypot(mark.x - wish.x, mark.y - wish.y) < NEAR,
      );
    const place =
      places.find((one) => isFree(one) && clearOf(inTheWay)(one) && isPlain(one)) ??
      (wish.important
        ? places.sort((a, b) => a.width - b.width).find((one) => isFree(one) && isPlain(one))
        : undefined);
    if (!place) return undefined;
    taken.push({ ...place, left: place.left - 4, width: place.width + 8 });
    labels.push(place);
    if (needsLeader(wish, place)) leaders.push(leaderTo(place));
    return place;
  });
}
