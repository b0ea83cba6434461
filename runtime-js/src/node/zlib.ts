// `node:zlib`, without Brotli and zstd. A stream gives its output when its input has ended.
import { loadNode } from "../boot";
import { type Bytes, concat } from "../web/ops";
import { compress, decompress } from "../web/zlib";
import { bytesOf, toBuffer } from "./shared/bytes";
import { callbackify } from "./shared/callbacks";
import type Stream from "./stream";

type Options = { level?: number; maxOutputLength?: number };

const GZIP_MARK = 0x1f;

const CONVERSIONS: Record<string, (bytes: Uint8Array, level?: number) => Uint8Array> = {
  gzip: (bytes, level) => compress("gzip", bytes, level),
  deflate: (bytes, level) => compress("deflate", bytes, level),
  deflateRaw: (bytes, level) => compress("deflate-raw", bytes, level),
  gunzip: (bytes) => decompress("gzip", bytes),
  inflate: (bytes) => decompress("deflate", bytes),
  inflateRaw: (bytes) => decompress("deflate-raw", bytes),
  unzip: (bytes) => decompress(bytes[0] === GZIP_MARK ? "gzip" : "deflate", bytes),
};

const constants = {
  Z_NO_FLUSH: 0,
  Z_SYNC_FLUSH: 2,
  Z_FINISH: 4,
  Z_NO_COMPRESSION: 0,
  Z_BEST_SPEED: 1,
  Z_BEST_COMPRESSION: 9,
  Z_DEFAULT_COMPRESSION: -1,
};

const zlib: Record<string, unknown> = { ...constants, constants };

for (const [name, convert] of Object.entries(CONVERSIONS)) {
  const atOnce = (data: string | Bytes, options?: Options) => {
    const result = convert(bytesOf(data), options?.level);
    if (result.length <= (options?.maxOutputLength ?? Infinity)) return toBuffer(result);
    throw Object.assign(new RangeError("the output is longer than maxOutputLength"), { code: "ERR_BUFFER_TOO_LARGE" });
  };
  zlib[name] = callbackify(atOnce);
  zlib[`${name}Sync`] = atOnce;
  zlib[`create${name[0].toUpperCase()}${name.slice(1)}`] = (options?: Options) => {
    const pieces: Uint8Array[] = [];
    return new (loadNode("node:stream") as typeof Stream).Transform({
      transform(piece: Uint8Array, _: unknown, done: () => void) {
        pieces.push(piece);
        done();
      },
      flush: callbackify(() => atOnce(concat(pieces), options)),
    });
  };
}

export default zlib;
