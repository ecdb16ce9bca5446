import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import * as queries from "../../api/queries";
import type { Row } from "../../api/types";
import { Chart } from "../../charts/Chart";
import type { Drawing } from "../../charts/resultPlot";
import { plainOptions, Select } from "../../components/controls";
import { DataTable, type Column } from "../../components/DataTable";
import { Figure, Flags, RowOrigin } from "../../components/results";
import { Card, Loaded } from "../../components/states";
import { metricsFor, type Metric, type Operation } from "../../figures/metrics";
import { distinct, grouped, labelOf, setupDifferences } from "../../figures/rows";
import { moment, UNKNOWN } from "../../figures/units";
import { useUrlState } from "../../urlState";

const TRACKED = ["cycles", "ram", "stack", "code"] as const;

const commitOf = (row: Row) => row.commit?.slice(0, 8) ?? "no commit";

function drawingOf(rows: readonly Row[], metric: Metric, current: Row): Drawing {
  const points = rows.flatMap((row, x) => {
    const y = metric.of(row);
    return y === null ? [] : [{ row, x, y }];
  });
  const series = grouped(points, ({ row }) => `${row.setup} ${row.branch}`);
  return {
    x: { title: "Commit", unit: "count", log: false, names: rows.map(commitOf) },
    y: { ...metric, log: false },
    ...{ points, height: 260, ringed: points.filter(({ row }) => row.id === current.id) },
    lines: [...series.values()].map((along) => ({ points: along, colour: "var(--front)" })),
  };
}

function History({ all, current, operation }: { all: readonly Row[]; current: Row; operation: Operation }) {
  const [url, update] = useUrlState();
  const metrics = metricsFor(operation);
  const branches = distinct(all.flatMap((row) => row.branch ?? []));
  const branch = url.choice("branch", branches, "");
  const tracked = url.choice("track", TRACKED, "cycles");
  const rows = all.filter((row) => !branch || row.branch === branch);
  const drawing = drawingOf(rows, metrics[tracked], current);
  const columns: Column<Row>[] = [
    {
      title: "Commit",
      cell: (row) => (
        <>
          <Link to="/results/$id" params={{ id: row.id }}>
            {commitOf(row)}
          </Link>{" "}
          <Flags row={row} />
        </>
      ),
    },
    { title: "Branch", cell: (row) => row.branch ?? UNKNOWN },
    { title: "Submitted", cell: (row) => <span className="unbroken">{moment(row.submitted_at)}</span> },
    { title: "Origin", cell: (row) => <RowOrigin row={row} /> },
    ...TRACKED.map((key) => metrics[key]).map(({ title, unit, of }) => ({
      title,
      numeric: true,
      cell: (row: Row) => <Figure value={of(row)} unit={unit} />,
    })),
    {
      title: "Change",
      cell(row) {
        const before = rows[rows.indexOf(row) - 1];
        if (!before) return null;
        return (
          <>
            <Link to="/diff" search={{ before: before.id, after: row.id }}>
              Diff
            </Link>
            <small className="below">{setupDifferences([before, row]).join("; ")}</small>
          </>
        );
      },
    },
  ];
  return (
    <>
      {all.length > 1 ? (
        <div className="controls inline">
          <Select
            label="Figure"
            value={tracked}
            options={TRACKED.map((value) => ({ value, text: metrics[value].title }))}
            onChange={(track) => update({ track })}
          />
          <Select
            label="Branch"
            value={branch}
            options={[{ value: "", text: "All" }, ...plainOptions(branches)]}
            onChange={(name) => update({ branch: name })}
          />
        </div>
      ) : (
        <p className="muted">
          This is its only result so far. Run <code>pqrig submit</code> from each commit to follow it over
          time.
        </p>
      )}
      {drawing.points.length > 1 && (
        <Chart title={`${metrics[tracked].title} by commit`} subtitle={labelOf(current)} drawing={drawing} />
      )}
      <DataTable
        label="History"
        columns={columns}
        items={[...rows].reverse()}
        paging={{ parameter: "commits", size: 10 }}
      />
    </>
  );
}

export function HistoryCard({ row, operation }: { row: Row; operation: Operation }) {
  const query = useQuery(queries.history(row));
  return (
    <Card title="History">
      <Loaded query={query} what="the history">
        {(points) => (
          <History all={points.map((point) => point.result)} current={row} operation={operation} />
        )}
      </Loaded>
    </Card>
  );
}
