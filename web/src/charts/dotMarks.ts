import type { RenderFunction } from "@observablehq/plot";
import { LOOKS } from "../figures/origins";
import { grouped } from "../figures/rows";
import type { Point } from "./resultPlot";
import { svgElement } from "./svg";

/** Each outline starts at its centre. */
const OUTLINES = {
  circle: (r: number) => `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`,
  square: (r: number) => `m${-r},${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
  triangle: (r: number) => `m0,${-1.25 * r}l${1.125 * r},${2 * r}h${-2.25 * r}z`,
  times: (r: number) => `m${-r},${-r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`,
};

/** Plot marks with one path for each look. Plot's own dots are an element each, which a filter would feel. */
export function dotMarks(points: readonly Point[], radius: number, opacity: number): RenderFunction[] {
  const looks = grouped(points, (point) => `${point.row.cycles_source} ${point.colour}`);
  return [...looks.values()].map((alike) => (_index, scales) => {
    const [first] = alike;
    if (!first) return null;
    const { symbol, filled, colour } = LOOKS[first.row.cycles_source];
    const paint = first.colour ?? colour;
    // A line that ended in a hollow triangle would make a warning sign of it.
    const inside = opacity < 1 ? "none" : "var(--surface)";
    const outline = OUTLINES[symbol](radius);
    const pixel = (value: unknown) => Math.round(10 * Number(value)) / 10;
    return svgElement("path", {
      class: first.row.cycles_source,
      d: alike.map(({ x, y }) => `M${pixel(scales.x?.(x))},${pixel(scales.y?.(y))}${outline}`).join(""),
      ...(filled
        ? { fill: paint, "fill-opacity": opacity }
        : { fill: inside, stroke: paint, "stroke-width": 1.5, "stroke-opacity": opacity }),
    });
  });
}
