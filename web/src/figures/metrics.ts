/** The quantities that can be an axis or a column. */
import type { Row } from "../api/types";
import type { Unit } from "./units";

export const OPERATIONS = ["sign", "verify", "keypair"] as const;
export type Operation = (typeof OPERATIONS)[number];
export const OPERATION_TITLES: Record<Operation, string> = {
  sign: "Sign",
  verify: "Verify",
  keypair: "Key pair",
};

export const METRIC_KEYS = [
  "cycles",
  "ms",
  "ram",
  "stack",
  "code",
  "signature",
  "public_key",
  "secret_key",
] as const;
export type MetricKey = (typeof METRIC_KEYS)[number];

export interface Metric {
  title: string;
  unit: Unit;
  of: (row: Row) => number | null;
}

export type Metrics = Record<MetricKey, Metric>;

export const DEFAULT_MHZ = 20;

/** Spelt out, because a field whose name is computed takes several times as long to read. */
export const FIGURES: Record<Operation, Record<"cycles" | "ram" | "stack", Metric["of"]>> = {
  sign: { cycles: (row) => row.sign_cycles, ram: (row) => row.sign_ram, stack: (row) => row.sign_stack },
  verify: {
    cycles: (row) => row.verify_cycles,
    ram: (row) => row.verify_ram,
    stack: (row) => row.verify_stack,
  },
  keypair: {
    cycles: (row) => row.keypair_cycles,
    ram: (row) => row.keypair_ram,
    stack: (row) => row.keypair_stack,
  },
};

export function metricsFor(operation: Operation, mhz = DEFAULT_MHZ): Metrics {
  const title = OPERATION_TITLES[operation];
  const { cycles, ram, stack } = FIGURES[operation];
  const milliseconds = (count: number | null) => (count === null ? null : count / (1000 * mhz));
  return {
    cycles: { title: `${title} cycles`, unit: "cycles", of: cycles },
    ms: { title: `${title} time at ${mhz} MHz`, unit: "ms", of: (row) => milliseconds(cycles(row)) },
    ram: { title: `${title} RAM`, unit: "bytes", of: ram },
    stack: { title: `${title} stack`, unit: "bytes", of: stack },
    code: { title: "Code", unit: "bytes", of: (row) => row.code },
    signature: { title: "Signature", unit: "bytes", of: (row) => row.signature },
    public_key: { title: "Public key", unit: "bytes", of: (row) => row.public_key },
    secret_key: { title: "Secret key", unit: "bytes", of: (row) => row.secret_key },
  };
}
