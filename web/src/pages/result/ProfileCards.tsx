import { useQuery } from "@tanstack/react-query";
import { ServiceError } from "../../api/client";
import * as queries from "../../api/queries";
import type { OperationProfile, Profile } from "../../api/types";
import { FlameGraph } from "../../charts/FlameGraph";
import { callTree } from "../../charts/flameTree";
import { OperationChips } from "../../components/controls";
import { DataTable, type Column } from "../../components/DataTable";
import { Figure, OriginTag } from "../../components/results";
import { Card, Empty, Loaded } from "../../components/states";
import { OPERATION_TITLES, type Operation } from "../../figures/metrics";
import { useUrlState } from "../../urlState";

function bytesColumn<Item extends { bytes: number }>(title: string, items: readonly Item[]): Column<Item> {
  const most = items.reduce((largest, item) => Math.max(largest, item.bytes), 1);
  return {
    title,
    numeric: true,
    cell: ({ bytes }) => (
      <>
        <Figure value={bytes} unit="bytes" />
        <span className="bar" aria-hidden>
          <span style={{ width: `${(100 * bytes) / most}%` }} />
        </span>
      </>
    ),
  };
}

function Chain({ frames }: { frames: OperationProfile["deepest_chain"] }) {
  const columns: Column<(typeof frames)[number]>[] = [
    {
      title: "Function, outermost first",
      cell: (frame) => (
        <>
          <code>{frame.function}</code>
          {frame.repeats > 1 && ` × ${frame.repeats}`} <small className="unbroken">{frame.location}</small>
        </>
      ),
    },
    bytesColumn("Frame", frames),
  ];
  return <DataTable label="Deepest call chain" columns={columns} items={frames} />;
}

function Symbols({ symbols }: { symbols: Profile["symbols"] }) {
  const columns: Column<(typeof symbols)[number]>[] = [
    {
      title: "Symbol",
      cell: ({ name, origin, section }) => (
        <>
          <code>{name}</code>{" "}
          <small className="unbroken">
            {origin}, {section}
          </small>
        </>
      ),
    },
    bytesColumn("Size", symbols),
  ];
  const items = [...symbols].sort((a, b) => b.bytes - a.bytes);
  return (
    <DataTable label="Code by symbol" {...{ columns, items }} paging={{ parameter: "symbols", size: 10 }} />
  );
}

export function ProfileCards({ id, operation }: { id: string; operation: Operation }) {
  const [url, update] = useUrlState();
  const query = useQuery(queries.profile(id));
  if (query.error instanceof ServiceError && query.error.status === 404) {
    return <Empty>This result has no profile. Submit the source to the emulator for a flame graph.</Empty>;
  }
  return (
    <Loaded query={query} what="the profile">
      {({ operations, symbols }) => (
        <>
          <Card title="Where the cycles go" tools={<OriginTag origin="modelled" />}>
            <OperationChips operation={operation} onChange={(op) => update({ op, zoom: [] })} />
            <FlameGraph
              root={callTree(OPERATION_TITLES[operation], operations[operation]?.paths ?? [])}
              zoom={url.list("zoom")}
              onZoom={(zoom) => update({ zoom })}
            />
            <p className="muted">
              Callers stand above what they call. Choose a box to widen it, and the top one to go back.
            </p>
          </Card>
          <div className="pair">
            <Card title={`Deepest call chain: ${OPERATION_TITLES[operation].toLowerCase()}`}>
              <Chain frames={operations[operation]?.deepest_chain ?? []} />
            </Card>
            <Card title="Code by symbol">
              <Symbols symbols={symbols} />
              <p className="muted">
                The Code figure counts the implementation alone. Linked flash adds the support code and the C
                library.
              </p>
            </Card>
          </div>
        </>
      )}
    </Loaded>
  );
}
