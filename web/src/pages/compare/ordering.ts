import type { Row } from "../../api/types";
import { METRIC_KEYS, type Metrics } from "../../figures/metrics";
import { byName, labelOf } from "../../figures/rows";
import type { Parameters } from "../../urlState";

const SORT_KEYS = ["name", "level", ...METRIC_KEYS] as const;

export interface Order {
  id: (typeof SORT_KEYS)[number];
  desc: boolean;
}

export const orderOf = (url: Parameters): Order => ({
  id: url.choice("sort", SORT_KEYS, "cycles"),
  desc: url.text("order") === "falling",
});

/** Unknown figures come last either way. */
export function sorted(rows: readonly Row[], metrics: Metrics, { id, desc }: Order): Row[] {
  const sign = desc ? -1 : 1;
  if (id === "name") {
    const named = rows.map((row) => ({ row, name: labelOf(row) }));
    return named.sort((a, b) => sign * byName(a.name, b.name)).map(({ row }) => row);
  }
  const valueOf = id === "level" ? (row: Row) => row.level : metrics[id].of;
  const ranked = rows.map((row) => ({ row, rank: sign * (valueOf(row) ?? sign * Number.MAX_VALUE) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ row }) => row);
}
