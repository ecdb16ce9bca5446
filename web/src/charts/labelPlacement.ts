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
/** The eye does not tell apart points that are closer than this. */
const SAME_SPOT = 2;

/** Below or above its point like a flag on a pole, which leaves room for a neighbour's pole. */
const flags = ({ x, y }: Position, width: number, reach: number): Box[] =>
  [y + reach, y - reach - LABEL_HEIGHT].flatMap((top) =>
    [x - OVERHANG, x + OVERHANG - width].map((left) => ({ left, top, width, height: LABEL_HEIGHT })),
  );

function candidates(wish: Wish, width: number, reaches: number[]): Box[] {
  const { x, y } = wish;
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
  const far = reaches.flatMap((reach) => [...flags(wish, width, reach), ...beside(reach)]);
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
  return Math.sqrt((x - point.x) ** 2 + (y - point.y) ** 2);
}

export const needsLeader = (point: Position, box: Box): boolean => distance(point, box) > NEAR + 1;

type Leader = [from: Position, to: Position];

function crosses([from, to]: Leader, box: Box): boolean {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const bounds = {
    left: Math.min(from.x, to.x),
    top: Math.min(from.y, to.y),
    width: Math.abs(across),
    height: Math.abs(down),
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
    // On a small chart, a long leader would carry a label among other points.
    const reaches = wish.important ? FAR.filter((reach) => reach <= frame.width / 5) : [];
    const places = wish.widths
      .flatMap((width, wording) =>
        candidates(wish, width, reaches).map(({ left, top, height }) => ({
          left,
          top,
          width,
          height,
          wording,
        })),
      )
      .filter((place) => contains(frame, place));
    // Only what lies this near can matter, which spares a crowded chart most of the tests.
    const range = Math.max(NEAR, ...reaches) + LABEL_HEIGHT + NEAR + 6;
    const across = range + Math.max(...wish.widths);
    const band = { left: wish.x - across, top: wish.y - range, width: 2 * across, height: 2 * range };
    const inTheWay = yielding.filter((box) => overlap(box, band));
    const takenNearby = taken.filter((box) => overlap(box, band));
    const neighbours = marks.filter((mark) => distance(mark, band) === 0);
    const leaderTo = (place: Box): Leader => [wish, nearestOn(place, wish)];
    const cutsALabel = (leader: Leader) => labels.some((label) => crosses(leader, label));
    const isFree = (place: Box) =>
      clearOf(takenNearby)(place) &&
      !leaders.some((leader) => crosses(leader, place)) &&
      !(needsLeader(wish, place) && cutsALabel(leaderTo(place)));
    const touching = neighbours.filter((mark) => Math.hypot(mark.x - wish.x, mark.y - wish.y) < NEAR);
    const isPlain = (place: Box) =>
      touching.every((mark) => distance(mark, place) > distance(wish, place) - SAME_SPOT) &&
      (needsLeader(wish, place) ||
        neighbours.every((mark) => distance(mark, place) > NEAR + 6 || touching.includes(mark)));
    const place =
      places.find((one) => clearOf(inTheWay)(one) && isFree(one) && isPlain(one)) ??
      (wish.important
        ? places.sort((a, b) => a.width - b.width).find((one) => isFree(one) && isPlain(one))
        : undefined);
    if (!place) return undefined;
    taken.push({ left: place.left - 4, top: place.top, width: place.width + 8, height: place.height });
    labels.push(place);
    if (needsLeader(wish, place)) leaders.push(leaderTo(place));
    return place;
  });
}
