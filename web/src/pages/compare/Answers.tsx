import type { Row } from "../../api/types";
import { ResultLink, RowOrigin } from "../../components/results";
import { Facts } from "../../components/states";
import type { Metric, Metrics } from "../../figures/metrics";
import { competes, least } from "../../figures/rows";
import { spell } from "../../figures/units";

/** The winners of the selection, for those who came with one question. */
export function Answers({ rows, metrics }: { rows: readonly Row[]; metrics: Metrics }) {
  const rivals = rows.filter(competes);
  const { cycles, ms, ram, signature } = metrics;
  const contests: [string, Metric, Metric[]][] = [
    ["Fastest", cycles, [ms, ram]],
    ["Least RAM", ram, [ms, signature]],
    ["Smallest signature", signature, [ms, ram]],
  ];
  return (
    <div className="answers">
      {contests.map(([title, metric, others]) => {
        const row = least(rivals, metric.of, cycles.of);
        if (!row) return null;
        return (
          <section key={title} className="card" aria-label={title}>
            <div className="spread">
              <h2>{title}</h2> <RowOrigin row={row} />
            </div>
            <p className="large">{spell(metric.of(row), metric.unit)}</p>
            <p>
              <ResultLink row={row} />
            </p>
            <Facts
              facts={Object.fromEntries(
                others.map((other) => [other.title, spell(other.of(row), other.unit)]),
              )}
            />
          </section>
        );
      })}
    </div>
  );
}
