// The script side of crates/script/src/compression_ops.rs.
import { ops } from "../host";

export const FORMATS = ["gzip", "deflate", "deflate-raw"] as const;

export type Format = (typeof FORMATS)[number];

declare module "../host" {
  interface Ops {
    op_zlib(format: Format, level: number, input: Uint8Array): string;
    op_zlib_take(into: Uint8Array): void;
  }
}

const [DEFAULT_LEVEL, DECOMPRESS] = [6, -1];

export function compress(format: Format, bytes: Uint8Array, level = DEFAULT_LEVEL): Uint8Array {
  return convert(format, level >= 0 ? level | 0 : DEFAULT_LEVEL, bytes);
}

export function decompress(format: Format, bytes: Uint8Array): Uint8Array {
  return convert(format, DECOMPRESS, bytes);
}

function convert(format: Format, level: number, bytes: Uint8Array): Uint8Array {
  const { length, error }: { length: number; error?: string } = JSON.parse(ops.op_zlib(format, level, bytes));
  if (error) throw Object.assign(new TypeError(error), { code: "Z_DATA_ERROR" });
  const result = new Uint8Array(length);
  ops.op_zlib_take(result);
  return result;
}
