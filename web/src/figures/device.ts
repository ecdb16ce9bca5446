/** Whether a result fits the user's device. */
import type { Row } from "../api/types";
import { FIGURES, type Metric, type Operation } from "./metrics";

export interface Device {
  ram: number | null;
  flash: number | null;
  countBuffers: boolean;
}

type Size = Metric["of"];

const publicKey: Size = (row) => row.public_key;
const secretKey: Size = (row) => row.secret_key;
const signature: Size = (row) => row.signature;
const BUFFERS: Record<Operation, [Size, Size]> = {
  keypair: [publicKey, secretKey],
  sign: [secretKey, signature],
  verify: [publicKey, signature],
};

export const bufferBytes = (row: Row, operation: Operation): number =>
  (BUFFERS[operation][0](row) ?? 0) + (BUFFERS[operation][1](row) ?? 0);

/** "unknown" if what is known of it fits, and a figure that could change that is missing. */
export function fit(row: Row, device: Device, operation: Operation): "fits" | "too large" | "unknown" {
  let known = true;
  if (device.ram !== null) {
    const { ram, stack } = FIGURES[operation];
    const buffers = device.countBuffers ? bufferBytes(row, operation) : 0;
    if ((ram(row) ?? stack(row) ?? 0) + buffers > device.ram) return "too large";
    known =
      ram(row) !== null && (!device.countBuffers || BUFFERS[operation].every((size) => size(row) !== null));
  }
  if (device.flash !== null) {
    const flash = row.flash ?? row.code;
    if (flash !== null && flash > device.flash) return "too large";
    known &&= flash !== null;
  }
  return known ? "fits" : "unknown";
}
