/** From the Compare page's URL to the rows that it shows. */
import type { Platform, Row } from "../../api/types";
import { fit, type Device } from "../../figures/device";
import { DEFAULT_MHZ, OPERATIONS, type Operation } from "../../figures/metrics";
import { familyOf, nameOf } from "../../figures/rows";
import { KIB } from "../../figures/units";
import type { Parameters } from "../../urlState";

export interface Question {
  operation: Operation;
  device: Device;
  mhz: number;
}

/** A typed figure overrides the board's. */
export function questionOf(url: Parameters, platforms: readonly Platform[]): Question {
  const board = platforms.find((platform) => platform.name === url.text("board"));
  const bytes = (key: string) => {
    const kib = url.positive(key);
    return kib && kib * KIB;
  };
  return {
    operation: url.choice("op", OPERATIONS, "sign"),
    mhz: url.positive("mhz") ?? (board?.clock_hz ? board.clock_hz / 1e6 : DEFAULT_MHZ),
    device: {
      ram: bytes("ram") ?? board?.ram_bytes ?? null,
      flash: bytes("flash") ?? board?.flash_bytes ?? null,
      countBuffers: url.text("buffers") !== "no",
    },
  };
}

export const FACETS = {
  level: (row: Row) => String(row.level ?? "none"),
  origin: (row: Row) => row.cycles_source,
  platform: (row: Row) => row.platform,
  family: familyOf,
};

export interface Selection {
  rows: Row[];
  /** Those left out only because a figure that decides their fit is not known. */
  undecided: number;
}

export function select(all: readonly Row[], url: Parameters, { device, operation }: Question): Selection {
  const facets = Object.entries(FACETS)
    .map(([key, valueOf]) => ({ valueOf, chosen: url.list(key) }))
    .filter(({ chosen }) => chosen.length);
  const search = url.text("q").trim().toLowerCase();
  let undecided = 0;
  const rows = all.filter((row) => {
    for (const { valueOf, chosen } of facets) if (!chosen.includes(valueOf(row))) return false;
    if (search && !nameOf(row).toLowerCase().includes(search)) return false;
    const verdict = fit(row, device, operation);
    if (verdict === "unknown") undecided++;
    return verdict === "fits";
  });
  return { rows, undecided };
}
