import { Link } from "@tanstack/react-router";
import type { ResultDetail } from "../../api/types";
import { DataTable, type Column } from "../../components/DataTable";
import { Figure, RowOrigin } from "../../components/results";
import { Card, Facts } from "../../components/states";
import { OPERATION_TITLES, OPERATIONS, type Operation } from "../../figures/metrics";
import { accuracyOf, LOOKS } from "../../figures/origins";
import { counted, exact, format, percent, UNKNOWN } from "../../figures/units";

function columnsFor({ row, report, published }: ResultDetail): Column<Operation>[] {
  const figure = (
    title: string,
    unit: "bytes" | "cycles",
    of: (name: Operation) => number | null | undefined,
  ) => ({
    title,
    numeric: true,
    cell: (name: Operation) => <Figure value={of(name)} unit={unit} />,
  });
  const measured = (name: Operation) => report?.operations[name];
  const hashing = (name: Operation) => (measured(name) ?? published?.operations[name])?.hashing_share;
  return [
    { title: "Operation", cell: (name) => <b>{OPERATION_TITLES[name]}</b> },
    { title: "Mean cycles", numeric: true, cell: (name) => exact(row[`${name}_cycles`]) },
    figure(
      "Fewest",
      "cycles",
      (name) => measured(name)?.cycles.min ?? published?.operations[name]?.cycles_min,
    ),
    figure("Most", "cycles", (name) => measured(name)?.cycles.max ?? published?.operations[name]?.cycles_max),
    figure("Stack", "bytes", (name) => row[`${name}_stack`]),
    ...(report
      ? [
          figure("Stack reserved", "bytes", (name) => measured(name)?.stack_reserved),
          figure("Heap", "bytes", (name) => measured(name)?.heap),
        ]
      : []),
    figure("RAM", "bytes", (name) => row[`${name}_ram`]),
    {
      title: "Hashing",
      numeric: true,
      cell(name) {
        const share = hashing(name);
        return share == null ? (report ? "not measured" : UNKNOWN) : percent(share);
      },
    },
  ];
}

export function FiguresCard({ detail }: { detail: ResultDetail }) {
  const { row, report, published } = detail;
  const operations = OPERATIONS.filter((name) => (report ?? published)?.operations[name]);
  const error = report?.cycles_error;
  const runs = report?.runs ?? published?.runs;
  const bytes = (value: number | null) =>
    value !== null && <span title={exact(value, "bytes")}>{format(value, "bytes")}</span>;
  if (!operations.length) return null;
  return (
    <Card title="Figures" tools={<RowOrigin row={row} />}>
      <DataTable label="Figures" columns={columnsFor(detail)} items={operations} />
      <p className="muted">
        These figures are {row.cycles_source}: {LOOKS[row.cycles_source].meaning}
        {runs ? `, over ${counted(runs, "run")}` : ""}.{error && ` For these cycles, ${accuracyOf(error)}`}
      </p>
      {report?.per_signer && (
        <p className="muted">
          They are for the whole group of {report.per_signer.signers} signers. See{" "}
          <Link to="/signers">what each spends</Link>.
        </p>
      )}
      <div className="tiles">
        <Facts
          facts={{
            Signature: bytes(row.signature),
            "Public key": bytes(row.public_key),
            "Secret key": bytes(row.secret_key),
            Code: bytes(row.code),
            "Flash, linked": bytes(row.flash),
          }}
        />
      </div>
    </Card>
  );
}
