/** The one kind of plot that all pages use: results as points, with lines through some of them. */
import * as Plot from "@observablehq/plot";
import type { Row } from "../api/types";
import type { Metric } from "../figures/metrics";

import type { Position } from "../figures/pareto";
import { flagsOf, labelOf, provenanceOf } from "../figures/rows";
import { spell } from "../figures/units";
import { dotMarks } from "./dotMarks";
import { labelMark, type Label } from "./labelMark";
import { rulerOf, type Axis } from "./scales";
import { FONT_FAMILY } from "./svg";

export interface Point extends Position {
  row: Row;
  /** By default, that of its origin. */
  colour?: string;
}

export interface Line {
  points: readonly Point[];
  colour: string;
  stepped?: boolean;
  dashed?: boolean;
}

export interface Drawing {
  x: Axis;
  y: Axis;
  points: readonly Point[];
  /** Drawn larger, while the others fade. */
  prominent?: readonly Point[];
  ringed?: readonly Point[];
  lines?: readonly Line[];
  labels?: readonly Label[];
  limit?: { x: number; text: string };
  height?: number;
}

/** Of a drawing that names no height. */
export const SHAPE = { aspectRatio: 2.08, minHeight: 340, maxHeight: 500 };

const TICKS = { tickSize: 0, tickPadding: 8, labelArrow: "none" } as const;

/** The rows that have both figures. A log scale has no place for 0. */
export function pointsOf(rows: readonly Row[], across: Metric & Axis, up: Metric & Axis): Point[] {
  const points: Point[] = [];
  for (const row of rows) {
    const x = across.of(row);
    const y = up.of(row);
    if (x !== null && y !== null && (x > 0 || !across.log) && (y > 0 || !up.log)) points.push({ row, x, y });
  }
  return points;
}

/** `texts` are from the fullest to the shortest. */
export function labelAt(point: Point, texts: string[], important: boolean): Label {
  const flag = flagsOf(point.row).length ? " ⚠" : "";
  return { x: point.x, y: point.y, important, texts: texts.map((text) => text + flag) };
}

function tooltip({ x, y }: Drawing, point: Point): string {
  const across = x.names?.[point.x] ?? spell(point.x, x.unit);
  const figures = [`${x.title}: ${across}`, `${y.title}: ${spell(point.y, y.unit)}`];
  return [labelOf(point.row), ...figures, ...provenanceOf(point.row)].join("\n");
}

export function resultPlot(drawing: Drawing, width: number): (SVGSVGElement | HTMLElement) & Plot.Plot {
  const { x, y, points, prominent = [], ringed = [], lines = [], labels = [], limit } = drawing;
  const height =
    drawing.height ?? Math.min(SHAPE.maxHeight, Math.max(SHAPE.minHeight, width / SHAPE.aspectRatio));
  const all = [...points, ...prominent];
  const xs = [...all.map((point) => point.x), ...(limit ? [limit.x] : [])];
  const across = rulerOf(x, xs, width / 80);
  const up = rulerOf(
    y,
    all.map((point) => point.y),
    height / 48,
  );
  const at = { x: "x", y: "y" };
  // Plot works out a tooltip's text for every point at once, so it gets the nearest point's alone.
  const nearest: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
    const titles = values.title as string[];
    for (const chosen of index) if (all[chosen]) titles[chosen] = tooltip(drawing, all[chosen]);
    return next?.(index, scales, values, dimensions, context) ?? null;
  };
  return Plot.plot({
    ...{ width, height, marginLeft: 58, marginRight: 22, marginTop: limit ? 44 : 30, marginBottom: 44 },
    style: { fontFamily: FONT_FAMILY, fontSize: "12px", color: "var(--ink)" },
    x: across.scale,
    y: up.scale,
    marks: [
      Plot.gridX(across.ticks),
      Plot.gridY(up.ticks),
      Plot.axisX(across.ticks, {
        ...TICKS,
        text: across.text,
        label: across.label,
        labelAnchor: "center",
        labelOffset: 40,
      }),
      Plot.axisY(up.ticks, { ...TICKS, text: up.text, label: up.label }),
      limit && Plot.ruleX([limit.x], { stroke: "var(--ink)", strokeDasharray: "5 4", className: "limit" }),
      limit &&
        Plot.text([limit], {
          ...{ x: "x", text: "text", frameAnchor: "top", dy: -16, fontWeight: 600 },
          textAnchor: across.share(limit.x) > 0.8 ? "end" : "middle",
        }),
      ...lines.map(({ points: along, colour, stepped, dashed }) =>
        Plot.line(along, {
          ...at,
          stroke: colour,
          strokeWidth: 1.6,
          curve: stepped ? "step-after" : "linear",
          strokeDasharray: dashed ? "4 4" : undefined,
          className: "joining",
        }),
      ),
      ...dotMarks(points, 4, prominent.length ? 0.75 : 1),
      ...dotMarks(prominent, 5.5, 1),
      Plot.dot(ringed, { ...at, r: 10, stroke: "var(--ink)", strokeWidth: 1.5 }),
      labelMark(labels, { points: all, prominent, ringed, lines, rule: limit?.x }),
      Plot.tip(
        all,
        Plot.pointer({
          ...at,
          title: () => "",
          render: nearest,
          fill: "var(--surface)",
          stroke: "var(--muted)",
          lineWidth: Math.min(32, width / 24),
          lineHeight: 1.25,
          maxRadius: 24,
        }),
      ),
    ],
  });
}
