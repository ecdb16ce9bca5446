/** Axes whose ticks are round in their own unit: 4 KiB, not 4,000 B. */
import type { ScaleOptions } from "@observablehq/plot";
import { format, type Unit } from "../figures/units";

export interface Axis {
  title: string;
  unit: Unit;
  log: boolean;
  /** Makes its values indices into these. */
  names?: readonly string[];
}

type Domain = [low: number, high: number];

const range = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

export function domainOf(values: readonly number[], log: boolean): Domain {
  const high = values.reduce((a, b) => Math.max(a, b), 0) || 1;
  if (!log) return [0, 1.06 * high];
  const low = values.reduce((a, b) => Math.min(a, b), high);
  const margin = Math.max(1.15, (high / low) ** 0.06);
  return [low / margin, high * margin];
}

/** With the finest round step that there is room for. */
function linearTicks([low, high]: Domain, unit: Unit, most: number): number[] {
  const [base, factors] = unit === "bytes" ? [2, [1]] : [10, [1, 2, 5]];
  const finest = Math.floor(Math.log((high - low) / (most + 1)) / Math.log(base));
  const steps = range(finest, finest + 3).flatMap((exponent) =>
    factors.map((factor) => factor * base ** exponent),
  );
  const multiples = (step: number) =>
    range(Math.ceil(low / step), Math.floor(high / step)).map((index) => index * step);
  return (
    steps
      .map((step) => multiples(unit === "ms" ? step : Math.max(1, step)))
      .find((ticks) => ticks.length <= most) ?? []
  );
}

export function ticksOf(domain: Domain, { unit, log }: Axis, most: number): number[] {
  if (!log) return linearTicks(domain, unit, most);
  const [low, high] = domain;
  const base = unit === "bytes" ? 2 : 10;
  const exponents = range(
    Math.floor(Math.log(low) / Math.log(base)),
    Math.ceil(Math.log(high) / Math.log(base)),
  );
  const inside = (ticks: number[]) => ticks.filter((tick) => tick >= low && tick <= high);
  const within = (
    base === 2
      ? high / low < 16
        ? [[1, 1.5]]
        : []
      : [
          [1, 2, 5],
          [1, 3],
        ]
  ).map((factors) => exponents.flatMap((exponent) => factors.map((factor) => factor * base ** exponent)));
  const strided = range(1, exponents.length).map((stride) =>
    exponents.filter((exponent) => exponent % stride === 0).map((exponent) => base ** exponent),
  );
  const ticks = [...within, ...strided].map(inside).find((found) => found.length <= most) ?? [];
  return ticks.length < 3 && high / low < 8 ? linearTicks(domain, unit, most) : ticks;
}

export interface Ruler {
  scale: ScaleOptions;
  ticks: number[];
  text: (tick: number) => string;
  label: string;
  /** How far along the axis a value lies, from 0 to 1. */
  share: (value: number) => number;
}

export function rulerOf(axis: Axis, values: readonly number[], room: number): Ruler {
  const { names, log, unit, title } = axis;
  if (names) {
    const stride = Math.ceil(names.length / room);
    const ticks = [...names.keys()].filter((index) => index % stride === 0);
    return {
      scale: { domain: [-0.5, names.length - 0.5] },
      ticks,
      text: (index) => names[index] ?? "",
      label: title,
      share: (index) => (index + 0.5) / names.length,
    };
  }
  const domain = domainOf(values, log);
  const reach = (value: number) => (log ? Math.log(value / domain[0]) : value);
  return {
    scale: { type: log ? "log" : "linear", domain },
    ticks: ticksOf(domain, axis, Math.max(4, Math.floor(room))),
    text: (tick) => format(tick, unit),
    label: title + (log ? " (log scale)" : ""),
    share: (value) => reach(value) / reach(domain[1]),
  };
}
