import { useMemo } from "react";
import type { Row } from "../../api/types";
import { Chart } from "../../charts/Chart";
import type { Label } from "../../charts/labelMark";
import { labelAt, pointsOf, type Drawing, type Point } from "../../charts/resultPlot";
import { thinned } from "../../charts/thinning";
import { Select, Toggle } from "../../components/controls";
import { Card, Empty } from "../../components/states";
import { METRIC_KEYS, type Metrics } from "../../figures/metrics";
import { ORIGINS } from "../../figures/origins";
import { paretoFront } from "../../figures/pareto";
import { competes, familyOf, grouped, labelOf, least, nameOf } from "../../figures/rows";
import { counted, exact } from "../../figures/units";
import { useUrlState, type Parameters } from "../../urlState";

const MOST_DRAWN = 400;
const MOST_LABELS = 40;
const FEW_SCHEMES = 8;
const A_CROWD = 150;
const FRONT_LEGEND = [{ glyph: "━", colour: "var(--front)", text: "Pareto front" }];

const wordings = (row: Row) => [...new Set([labelOf(row), nameOf(row), row.scheme])];

/** The more points there are, the fewer are named: all, then each scheme's best, then each family's. */
function labelsBehind(points: readonly Point[]): Label[] {
  const bestOfEach = (kindOf: (row: Row) => string) =>
    [...grouped(points, (point) => kindOf(point.row)).values()].flatMap(
      (members) => least(members, (point) => point.x * point.y) ?? [],
    );
  const schemes = bestOfEach((row) => row.scheme);
  if (schemes.length <= FEW_SCHEMES && points.length <= MOST_LABELS)
    return points.map((point) => labelAt(point, wordings(point.row), false));
  const families = bestOfEach(familyOf).slice(0, MOST_LABELS);
  const named =
    points.length > A_CROWD
      ? families
      : [...new Set([...families, ...schemes, ...(points.length <= MOST_LABELS ? points : [])])];
  return named.map((point) => labelAt(point, [point.row.scheme], false));
}

/** A sweep repeats the default build under a longer name, so of the two the default stands on the front. */
const frontOf = (field: readonly Point[]) =>
  paretoFront(field).map((point) =>
    point.row.options
      ? (field.find(({ x, y, row }) => x === point.x && y === point.y && !row.options) ?? point)
      : point,
  );

export function scatterOf(rows: readonly Row[], metrics: Metrics, url: Parameters) {
  const keys = { x: url.choice("x", METRIC_KEYS, "ram"), y: url.choice("y", METRIC_KEYS, "cycles") };
  const x = { ...metrics[keys.x], log: url.text("xscale") !== "linear" };
  const y = { ...metrics[keys.y], log: url.text("yscale") !== "linear" };
  const points = pointsOf(rows, x, y);
  const rivals = points.filter((point) => competes(point.row));
  const fields =
    url.text("front") === "setup" ? [...grouped(rivals, (point) => point.row.setup).values()] : [rivals];
  const fronts = fields.map(frontOf);
  return { keys, metrics, x, y, points, fronts, onFront: new Set(fronts.flat().map((point) => point.row)) };
}

interface Props {
  scatter: ReturnType<typeof scatterOf>;
  selected: number;
  summary: string;
}

export function Scatter({ scatter, selected, summary }: Props) {
  const [url, update] = useUrlState();
  const { keys, x, y, points, fronts, onFront, metrics } = scatter;
  const drawing = useMemo((): Drawing => {
    const prominent = fronts.flat();
    const behind = points.filter((point) => !onFront.has(point.row));
    const drawn = thinned(behind, MOST_DRAWN, { x: x.log, y: y.log }, (point) =>
      ORIGINS.indexOf(point.row.cycles_source),
    );
    return {
      ...{ x, y, prominent, points: drawn },
      lines: fronts.map((front) => ({ points: front, colour: "var(--front)", stepped: true })),
      labels: [
        // From the right, so that each leader passes to the left of the labels before it.
        ...prominent
          .slice(0, MOST_LABELS)
          .reverse()
          .map((point) => labelAt(point, wordings(point.row), true)),
        ...labelsBehind(drawn),
      ],
    };
  }, [x, y, points, fronts, onFront]);

  const title = `${y.title} against ${x.title.replace(/^./, (first) => first.toLowerCase())}`;
  const drawn = drawing.points.length + onFront.size;
  const notes = [
    points.length < selected &&
      `${counted(selected - points.length, "result")} with no figure for an axis ${selected - points.length === 1 ? "is" : "are"} only in the table. Papers often give stack but not RAM.`,
    drawn < points.length &&
      `${exact(drawn)} of ${exact(points.length)} points are drawn: behind the front, one stands for its close neighbours. The table has all.`,
  ].filter((note) => note !== false);
  const options = METRIC_KEYS.map((value) => ({ value, text: metrics[value].title }));

  return (
    <Card title={title}>
      <div className="controls inline">
        <Select label="Y axis" value={keys.y} options={options} onChange={(key) => update({ y: key })} />
        <Toggle label="Log y" on={y.log} onChange={(on) => update({ yscale: on ? "" : "linear" })} />
        <Select label="X axis" value={keys.x} options={options} onChange={(key) => update({ x: key })} />
        <Toggle label="Log x" on={x.log} onChange={(on) => update({ xscale: on ? "" : "linear" })} />
        <Toggle
          label="One front for each setup"
          on={url.text("front") === "setup"}
          onChange={(on) => update({ front: on ? "setup" : "" })}
        />
      </div>
      {points.length ? (
        <Chart
          title={title}
          subtitle={summary}
          drawing={drawing}
          represents={points}
          legend={FRONT_LEGEND}
          notes={notes}
        />
      ) : (
        <Empty>
          None of these results has both figures.{" "}
          {keys.x === "ram" ? (
            <button onClick={() => update({ x: "stack" })}>Plot stack in place of RAM</button>
          ) : (
            "Choose other axes."
          )}
        </Empty>
      )}
    </Card>
  );
}
