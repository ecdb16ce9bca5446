import { useMemo } from "react";
import type { Row } from "../../api/types";
import { DataTable, type Column } from "../../components/DataTable";
import { Figure, ResultLink, RowOrigin, Standings } from "../../components/results";
import { Card } from "../../components/states";
import { download } from "../../exports/download";
import { printedTable, resultTable } from "../../exports/resultTable";
import { csv, latex, markdown } from "../../exports/textTables";
import { METRIC_KEYS, type Metrics } from "../../figures/metrics";
import { counted, UNKNOWN } from "../../figures/units";
import { useUpdate } from "../../urlState";
import { sorted, type Order } from "./ordering";

const FORMATS = [
  { name: "CSV", file: "pqrig.csv", type: "text/csv", tabulate: resultTable, write: csv },
  { name: "Markdown", file: "pqrig.md", type: "text/markdown", tabulate: printedTable, write: markdown },
  { name: "LaTeX", file: "pqrig.tex", type: "application/x-tex", tabulate: printedTable, write: latex },
];

export function ResultsCard({
  rows,
  metrics,
  order,
  onFront,
  summary,
}: {
  order: Order;
  rows: readonly Row[];
  metrics: Metrics;
  onFront: ReadonlySet<Row>;
  summary: string;
}) {
  const update = useUpdate();
  const ordered = useMemo(() => sorted(rows, metrics, order), [rows, metrics, order]);
  const columns: Column<Row>[] = [
    {
      key: "name",
      title: "Implementation",
      cell: (row) => (
        <>
          <ResultLink row={row} /> {onFront.has(row) && <span className="tag">front</span>}
          <small className="below">
            <RowOrigin row={row} />, <span className="unbroken">{row.platform}</span>
          </small>
        </>
      ),
    },
    ...METRIC_KEYS.map((key) => {
      const { title, unit, of } = metrics[key];
      return { key, title, numeric: true, cell: (row: Row) => <Figure value={of(row)} unit={unit} /> };
    }),
    { key: "level", title: "Level", numeric: true, cell: (row) => row.level ?? UNKNOWN },
  ];
  const exports = FORMATS.map(({ name, file, type, tabulate, write }) => (
    <button
      key={name}
      aria-label={`Export ${name}`}
      onClick={() => download(file, write({ ...tabulate(ordered, metrics), caption: summary }), type)}
    >
      {name}
    </button>
  ));
  return (
    <Card title={counted(rows.length, "result")} tools={exports}>
      <DataTable
        label="Results"
        columns={columns}
        items={ordered}
        paging={{ parameter: "page", size: 20 }}
        sorting={{
          by: order,
          onChange: ({ id, desc }) => update({ sort: id, order: desc ? "falling" : "", page: "" }),
        }}
      />
      <Standings rows={rows} />
    </Card>
  );
}
