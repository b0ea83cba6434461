// The text of a response to Yao's `http`, by the charset that it declares. `http.Stream` is decoded by the host.
import type { WireBody } from "../../generated/host";
import { ops } from "../host";
import { TextDecoder } from "./encoding";
import { wellFormed, wireBytes } from "./ops";

/** Some servers put a charset on every type, images and PDFs included, so a charset alone does not make text. */
const TEXT_TYPE = /^\s*text\/|^[^;]*[/+.-](json|ndjson|jsonl|xml|javascript|ecmascript|yaml|csv|urlencoded)\s*(;|$)/i;
const CHARSET = /;\s*charset\s*=\s*["']?([^"';\s]+)/i;

const BYTE_ORDER_MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

/** Without a known charset on a type of text, it is UTF-8 if the bytes are that, and otherwise base64. */
export function textOrBase64(body: WireBody, contentType: string): string {
  const label = TEXT_TYPE.test(contentType) && CHARSET.exec(contentType)?.[1];
  const declared = label && ops.op_charset_name(wellFormed(label));
  if (!declared) return "text" in body ? body.text : body.base64;
  if (declared === "utf-8" && "text" in body) return body.text;
  const bytes = wireBytes(body);
  return new TextDecoder(markedCharset(bytes) ?? declared).decode(bytes);
}

/** As in a browser, a mark outranks the header. It is all that tells the byte order of plain `utf-16`. */
function markedCharset(bytes: Uint8Array): string | undefined {
  return Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];
}
