import type { RenderFunction } from "@observablehq/plot";
import type { Position } from "../figures/pareto";
import { around, NEAR, nearestOn, needsLeader, placeLabels, type Box, type Place } from "./labelPlacement";
import { svgElement, textWidth } from "./svg";

export interface Label extends Position {
  texts: string[];
  important: boolean;
}

const SIZE = 11.5;
const weightOf = (label: { important: boolean }) => (label.important ? 600 : 400);

function drawn(label: Label, box: Place): SVGElement[] {
  const text = svgElement(
    "text",
    {
      x: box.left,
      y: box.top + SIZE - 0.5,
      "font-weight": weightOf(label),
      fill: label.important ? "var(--ink)" : "var(--muted)",
    },
    label.texts[box.wording] ?? "",
  );
  if (!needsLeader(label, box)) return [text];
  const { x: x2, y: y2 } = nearestOn(box, label);
  return [
    svgElement("line", { x1: label.x, y1: label.y, x2, y2, stroke: "var(--muted)", "stroke-width": 0.7 }),
    text,
  ];
}

interface Path {
  points: readonly Position[];
  stepped?: boolean;
}

interface Scene {
  points: readonly Position[];
  prominent: readonly Position[];
  ringed: readonly Position[];
  lines: readonly Path[];
  /** Where a vertical rule stands. */
  rule: number | undefined;
}

/** Small boxes all along a line that is given in pixels. */
function trace({ points, stepped }: Path): Box[] {
  const corners = stepped
    ? points.flatMap((point, index) => [{ x: point.x, y: (points[index - 1] ?? point).y }, point])
    : points;
  return corners.flatMap((to, index) => {
    const from = corners[index - 1] ?? to;
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 8);
    return Array.from({ length: steps }, (_, step) =>
      around(
        { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps },
        1,
      ),
    );
  });
}

/** A Plot mark that draws those of the labels that have room. */
export function labelMark(
  labels: readonly Label[],
  { points, prominent, ringed, lines, rule }: Scene,
): RenderFunction {
  return (_index, scales, _values, { width, height, marginLeft, marginTop, marginBottom }) => {
    const inPixels = ({ x, y }: Position): Position => ({
      x: Number(scales.x?.(x)),
      y: Number(scales.y?.(y)),
    });
    const discs = (centres: readonly Position[], radius: number) =>
      centres.map((centre) => around(inPixels(centre), radius));
    const wishes = labels
      .map((label) => ({
        ...label,
        ...inPixels(label),
        widths: label.texts.map((text) => textWidth(text, SIZE, weightOf(label))),
      }))
      .filter(
        (wish, index, all) =>
          !all
            .slice(0, index)
            .some(
              (other) =>
                other.texts[0] === wish.texts[0] && Math.hypot(other.x - wish.x, other.y - wish.y) < NEAR,
            ),
      );
    const obstacles = {
      marks: points.map(inPixels),
      firm: [...discs(prominent, 6), ...discs(ringed, 10)],
      yielding: [
        ...discs(points, 5),
        ...lines.flatMap((line) => trace({ ...line, points: line.points.map(inPixels) })),
        ...(rule === undefined ? [] : [{ left: Number(scales.x?.(rule)) - 1, top: 0, width: 2, height }]),
      ],
    };
    const frame = {
      left: marginLeft + 2,
      top: marginTop,
      width: width - marginLeft - 4,
      height: height - marginTop - marginBottom,
    };
    const boxes = placeLabels(wishes, obstacles, frame);
    const halo = {
      stroke: "var(--surface)",
      "stroke-width": 3,
      "stroke-linejoin": "round",
      "paint-order": "stroke",
    };
    return svgElement(
      "g",
      { class: "labels", "font-size": SIZE, "text-anchor": "start", ...halo },
      ...wishes.flatMap((wish, index) => (boxes[index] ? drawn(wish, boxes[index]) : [])),
    );
  };
}
