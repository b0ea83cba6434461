import { Response } from "../../web/fetch";
import { toBuffer } from "../shared/bytes";

type Source = AsyncIterable<unknown>;

/** A stream may give text as well as bytes, which a body takes only from a plain iterable. */
function gather(source: Source): Response {
  return new Response({ [Symbol.asyncIterator]: () => source[Symbol.asyncIterator]() });
}

export const arrayBuffer = (source: Source) => gather(source).arrayBuffer();
export const blob = (source: Source) => gather(source).blob();
export const buffer = (source: Source) => gather(source).bytes().then(toBuffer);
export const json = (source: Source) => gather(source).json();
export const text = (source: Source) => gather(source).text();
