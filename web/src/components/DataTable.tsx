import { functionalUpdate, getCoreRowModel, useReactTable, type ColumnSort } from "@tanstack/react-table";
import type { ReactNode } from "react";
import { exact } from "../figures/units";
import { usePositive, useUpdate } from "../urlState";

/** With more columns, a phone shows each row as a record of titled cells. */
const MOST_ON_A_PHONE = 3;

export interface Column<Item> {
  title: string;
  cell: (item: Item) => ReactNode;
  numeric?: boolean;
  /** Makes the column sortable under this name. */
  key?: string;
}

interface Props<Item> {
  label: string;
  columns: Column<Item>[];
  /** Already in order: sorting thousands here would build a table row for each. */
  items: readonly Item[];
  paging?: { parameter: string; size: number };
  sorting?: { by: ColumnSort; onChange: (by: ColumnSort) => void };
}

export function DataTable<Item>({ label, columns, items, paging, sorting }: Props<Item>) {
  const update = useUpdate();
  const wanted = usePositive(paging?.parameter ?? "");
  const size = paging?.size ?? Math.max(1, items.length);
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(pages, Math.ceil(wanted ?? 1));
  const order = sorting ? [sorting.by] : [];
  const table = useReactTable({
    data: items.slice((page - 1) * size, page * size),
    columns: columns.map(({ key, title }) => ({
      id: key ?? title,
      accessorFn: () => null,
      enableSorting: Boolean(sorting && key),
    })),
    state: { sorting: order },
    onSortingChange: (updater) => functionalUpdate(updater, order).forEach((by) => sorting?.onChange(by)),
    getCoreRowModel: getCoreRowModel(),
    ...{
      manualSorting: true,
      manualPagination: true,
      enableSortingRemoval: false,
      enableMultiSort: false,
      sortDescFirst: false,
    },
  });
  const alignment = (index: number) => (columns[index]?.numeric ? "numeric" : undefined);
  const turnTo = (number: number) =>
    paging && update({ [paging.parameter]: number > 1 ? String(number) : "" });

  return (
    <>
      <div className="scroller" tabIndex={0} role="group" aria-label={`${label}, scrollable`}>
        <table aria-label={label} className={columns.length > MOST_ON_A_PHONE ? "records" : undefined}>
          <thead>
            <tr>
              {table.getAllColumns().map((column, index) => {
                const sorted = column.getIsSorted();
                return (
                  <th
                    key={column.id}
                    scope="col"
                    className={alignment(index)}
                    aria-sort={sorted ? (`${sorted}ending` as const) : undefined}
                  >
                    {column.getCanSort() ? (
                      <button onClick={column.getToggleSortingHandler()}>{columns[index]?.title}</button>
                    ) : (
                      columns[index]?.title
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr key={row.id}>
                {columns.map(({ title, cell }, index) => (
                  <td key={title} className={alignment(index)} data-title={title}>
                    {cell(row.original)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pages > 1 && (
        <nav className="cluster pager" aria-label={`Pages of ${label}`}>
          <span>
            {exact((page - 1) * size + 1)}–{exact(Math.min(items.length, page * size))} of{" "}
            {exact(items.length)}
          </span>
          <button disabled={page === 1} onClick={() => turnTo(page - 1)}>
            Previous
          </button>
          <button disabled={page === pages} onClick={() => turnTo(page + 1)}>
            Next
          </button>
        </nav>
      )}
    </>
  );
}
