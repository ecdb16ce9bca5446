/** From the Compare page's URL to the rows that it shows. */
import type { Platform, Row } from "../../api/types";
import { fit, type Device } from "../../figures/device";
import { DEFAULT_MHZ, OPERATIONS, type Operation } from "../../figures/metrics";
import { familyOf, nameOf } from "../../figures/rows";
import { counted, exact, format, KIB } from "../../figures/units";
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

const TASKS = { sign: "sign", verify: "verify", keypair: "make keys" };

export interface Selection {
  rows: Row[];
  /** How many pass the filters, whether or not they fit the device. */
  considered: number;
  /** How many of those lack a figure that decides their fit. */
  undecided: number;
  /** Whether the rows are those, in place of the ones that fit. */
  doubtful: boolean;
}

export function select(all: readonly Row[], url: Parameters, { device, operation }: Question): Selection {
  const facets = Object.entries(FACETS)
    .map(([key, valueOf]) => ({ valueOf, chosen: url.list(key) }))
    .filter(({ chosen }) => chosen.length);
  const search = url.text("q").trim().toLowerCase();
  const doubtful = url.text("fit") === "unknown" && (device.ram ?? device.flash) !== null;
  const wanted = doubtful ? "unknown" : "fits";
  let [considered, undecided] = [0, 0];
  const rows = all.filter((row) => {
    for (const { valueOf, chosen } of facets) if (!chosen.includes(valueOf(row))) return false;
    if (search && !nameOf(row).toLowerCase().includes(search)) return false;
    considered++;
    const verdict = fit(row, device, operation);
    if (verdict === "unknown") undecided++;
    return verdict === wanted;
  });
  return { rows, considered, undecided, doubtful };
}

/** The selection as a sentence in two parts: how many, and of what kind. */
export function describe(
  { rows, considered, doubtful }: Selection,
  url: Parameters,
  { device, operation }: Question,
) {
  const search = url.text("q").trim();
  const filters = [
    ...Object.keys(FACETS)
      .filter((key) => url.list(key).length)
      .map((key) => (key === "level" ? "level " : "") + url.list(key).join(" or ")),
    ...(search ? [`“${search}”`] : []),
  ];
  const kind = filters.length ? ` (${filters.join("; ")})` : "";
  const { ram, flash, countBuffers } = device;
  const limits = [
    ram &&
      `${format(ram, "bytes")} of RAM to ${TASKS[operation]}, ${countBuffers ? "with" : "without"} key and signature buffers`,
    flash && `${format(flash, "bytes")} of flash`,
  ].filter(Boolean);
  if (!limits.length) return { count: counted(rows.length, "result"), rest: `${kind}.` };
  const verb = doubtful ? "might fit" : rows.length === 1 ? "fits" : "fit";
  return {
    count: `${exact(rows.length)} of ${counted(considered, "result")}`,
    rest: `${kind} ${verb} in ${limits.join(", and ")}.${doubtful ? " Their memory is not fully known." : ""}`,
  };
}
