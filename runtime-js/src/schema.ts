// The schema of a tool or of a typed answer: zod 4, which is checked here, or plain JSON Schema, which the host checks.

import { load } from "./boot";
import { isRecord } from "./errors";

interface Zod {
  _zod: unknown;
  safeParse(value: unknown): ZodResult;
  safeParseAsync(value: unknown): Promise<ZodResult>;
  toJSONSchema?(options: object): object;
}

interface ZodResult {
  success: boolean;
  data?: unknown;
  error?: { issues: Issue[] };
}

/** The value as zod leaves it, or what is wrong with it. */
type Outcome = { args: unknown } | { problem: string };

interface Issue {
  path: PropertyKey[];
  message: string;
}

/** The model writes the schema's input, in which a field with a default is optional and a transform is unseen. */
const AS_INPUT = {
  io: "input",
  unrepresentable: "any",
  override({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
    if (jsonSchema.type === "object" && jsonSchema.properties) jsonSchema.additionalProperties ??= false;
  },
};

export function isZod(schema: object): schema is Zod {
  return "_zod" in schema;
}

/** `owner` names what it is for. */
export function checkSchema(schema: unknown, owner: string): asserts schema is object {
  if (!isRecord(schema)) {
    throw new TypeError(`${owner} has no schema: give it a zod object, such as z.object({}), or JSON Schema`);
  }
  if (isZod(schema)) return;
  if ("_def" in schema) throw new TypeError(`${owner} has a zod 3 schema; zod 4 is needed`);
  if (Object.values(schema).some((value) => isRecord(value) && isZod(value))) {
    throw new TypeError(`the schema of ${owner} must be wrapped in z.object(…)`);
  }
}

/** Such a schema would let anything through. `@Tool` has always taken one. */
export function refuseBareFields(schema: object, owner: string): void {
  const isField = ([key, value]: [string, unknown]) => isRecord(value) && "type" in value && !/^(items|not)$/.test(key);
  const keys = Object.keys(schema);
  if (isZod(schema) || keys.includes("properties") || keys.length === 0 || !Object.entries(schema).every(isField))
    return;
  throw new TypeError(
    `the schema of ${owner} lists only fields: write { type: "object", properties: { ${keys[0]}: … } }`,
  );
}

export function jsonSchemaOf(schema: object): object {
  if (!isZod(schema)) return schema;
  return (
    schema.toJSONSchema?.(AS_INPUT) ??
    load<Record<string, CallableFunction>>("vendor/zod").toJSONSchema?.(schema, AS_INPUT)
  );
}

export async function parse(schema: object, args: unknown): Promise<Outcome> {
  return isZod(schema) ? outcomeOf(await schema.safeParseAsync(args)) : { args };
}

export function outcomeOf({ success, data, error }: ZodResult): Outcome {
  if (success) return { args: data };
  const issues = error?.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  return { problem: issues?.join("; ") ?? "they do not match the schema" };
}
