import type { Row } from "../../api/types";
import { Copyable } from "../../components/Copyable";
import { DataTable, type Column } from "../../components/DataTable";
import { Figure, ResultLink, RowOrigin } from "../../components/results";
import { bufferBytes } from "../../figures/device";
import type { Metric, Metrics, Operation } from "../../figures/metrics";
import { flagsFor } from "./budget";

export interface Pick {
  /** The best setting or, if none fits, the one with the least RAM. */
  row: Row;
  fits: boolean;
}

interface Props {
  picks: readonly Pick[];
  metrics: Metrics;
  operation: Operation;
}

export function BudgetTable({ picks, metrics, operation }: Props) {
  const withBuffers: Metric = {
    title: "With buffers",
    unit: "bytes",
    of: (row) => (metrics.ram.of(row) ?? 0) + bufferBytes(row, operation),
  };
  const columns: Column<Pick>[] = [
    { title: "Implementation", cell: ({ row }) => <ResultLink row={{ ...row, options: "" }} /> },
    {
      title: "Origin",
      cell: ({ row }) => (
        <>
          <RowOrigin row={row} />, <small className="unbroken">{row.platform}</small>
        </>
      ),
    },
    ...[metrics.ram, withBuffers, metrics.cycles].map(({ title, unit, of }) => ({
      title,
      numeric: true,
      cell: ({ row }: Pick) => <Figure value={of(row)} unit={unit} />,
    })),
    {
      title: "Build it with",
      cell: ({ row, fits }) =>
        fits ? <Copyable text={flagsFor(row)} /> : "No setting fits; this is its smallest.",
    },
  ];
  return <DataTable label="Best settings" columns={columns} items={picks} />;
}
