import { useMemo } from "react";
import type { Curve, Row } from "../../api/types";
import { Chart } from "../../charts/Chart";
import { SERIES_COLOURS, seriesColour } from "../../charts/palette";
import { labelAt, pointsOf, type Drawing } from "../../charts/resultPlot";
import { Chips, Field, NumberField, plainOptions, Toggle } from "../../components/controls";
import { Standings } from "../../components/results";
import { Card, Empty } from "../../components/states";
import type { Metrics, Operation } from "../../figures/metrics";
import { buildOf, distinct, least } from "../../figures/rows";
import { format, KIB } from "../../figures/units";
import { useUrlState, type Parameters } from "../../urlState";
import { bestSetting } from "./budget";
import { BudgetTable, type Pick } from "./BudgetTable";
import { firstSchemes, isMeasured, schemeOf } from "./curves";

const DEFAULT_BUDGET_KIB = 16;
const TITLE = "Cycles against memory, along each knob";

interface Props {
  curves: readonly Curve[];
  rows: readonly Row[];
  metrics: Metrics;
}

function viewOf({ curves, rows, metrics }: Props, url: Parameters) {
  const schemes = url.list("scheme").length ? url.list("scheme") : firstSchemes(curves);
  const budget = KIB * (url.positive("budget") ?? DEFAULT_BUDGET_KIB);
  const log = url.text("scale") !== "linear";
  const x = { ...metrics.ram, log, of: (row: Row) => metrics.ram.of(row) ?? metrics.stack.of(row) };
  const y = { ...metrics.cycles, log };
  const colourOf = (scheme: string) => seriesColour(schemes.indexOf(scheme));
  const placed = (some: readonly Row[]) =>
    pointsOf(some, x, y).map((point) => ({ ...point, colour: colourOf(point.row.scheme) }));

  const shown = curves.filter((curve) => schemes.includes(schemeOf(curve)));
  const lines = shown.map((curve) => ({
    points: placed(curve.points),
    colour: colourOf(schemeOf(curve)),
    dashed: !isMeasured(curve),
  }));
  const onCurves = lines.flatMap((line) => line.points);
  const drawn = new Set(onCurves.map((point) => point.row.id));
  const beside =
    url.text("others") === "no"
      ? []
      : placed(rows.filter((row) => schemes.includes(row.scheme) && !drawn.has(row.id)));
  const picks = shown.filter(isMeasured).flatMap(({ points }): Pick[] => {
    const best = bestSetting(points, metrics, budget);
    const row = best ?? least(points, metrics.ram.of);
    return row ? [{ row, fits: best !== undefined }] : [];
  });
  const ringed = placed(picks.filter((pick) => pick.fits).map((pick) => pick.row));
  const drawing: Drawing = {
    ...{ x, y, lines, ringed, points: beside, prominent: onCurves },
    limit: { x: budget, text: `${format(budget, "bytes")} budget` },
    labels: [
      ...onCurves.map((point) => labelAt(point, [String(point.row.knob_value)], true)),
      ...beside.slice(0, 60).map((point) => labelAt(point, [buildOf(point.row)], false)),
    ],
  };
  const knobs = distinct(shown.map((curve) => curve.knob));
  return {
    schemes,
    budget,
    picks,
    drawing,
    knobs,
    colourOf,
    rows: [...onCurves, ...beside].map((point) => point.row),
  };
}

export function KnobCurves({ curves, rows, metrics, operation }: Props & { operation: Operation }) {
  const [url, update] = useUrlState();
  const view = useMemo(() => viewOf({ curves, rows, metrics }, url), [curves, rows, metrics, url]);
  const setBudget = (budget: string) => update({ budget }, { replace: true });
  const notes = [
    `Numbers are settings of ${view.knobs.join(", ")}. A ring marks each curve's fastest setting within the budget.`,
    "The budget leaves out the caller's key and signature buffers.",
  ];
  if (view.rows.some((row) => metrics.ram.of(row) === null))
    notes.push("Papers that give no static memory are placed by their stack alone.");

  return (
    <Card title={TITLE}>
      <Chips
        label={`Schemes, up to ${SERIES_COLOURS}`}
        options={plainOptions(distinct(curves.map(schemeOf)))}
        chosen={view.schemes}
        onChange={(scheme) => update({ scheme: scheme.slice(-SERIES_COLOURS) })}
      />
      <div className="controls">
        <NumberField
          label="RAM budget, KiB"
          placeholder={String(DEFAULT_BUDGET_KIB)}
          value={url.text("budget")}
          onChange={setBudget}
        />
        <Field
          {...{ label: "Slide the budget", type: "range", min: 0, max: 10, step: 0.125 }}
          aria-valuetext={format(view.budget, "bytes")}
          value={String(Math.log2(view.budget / KIB))}
          onChange={(exponent) => setBudget(String(Number((2 ** Number(exponent)).toPrecision(3))))}
        />
        <Toggle
          label="Log scales"
          on={view.drawing.x.log}
          onChange={(on) => update({ scale: on ? "" : "linear" })}
        />
        <Toggle
          label="Papers' points and other builds"
          on={url.text("others") !== "no"}
          onChange={(on) => update({ others: on ? "" : "no" })}
        />
      </div>
      {view.rows.length > 0 && (
        <Chart
          title={TITLE}
          drawing={view.drawing}
          notes={notes}
          legend={view.schemes.map((text) => ({ text, glyph: "━", colour: view.colourOf(text) }))}
        />
      )}
      {view.picks.length ? (
        <BudgetTable picks={view.picks} {...{ metrics, operation }} />
      ) : (
        <Empty>
          No curve of these schemes has been measured here, so there is no setting to pick. Measure one with{" "}
          <code>pqrig submit perk-128-fast-3 --sweep</code>, or give a sweep on the Submit page.
        </Empty>
      )}
      <Standings rows={view.rows} />
    </Card>
  );
}
