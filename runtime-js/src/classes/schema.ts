// A tool's schema: zod 4, which is checked here, or plain JSON Schema, which the host checks.

import { load } from "../boot";
import { isRecord } from "../errors";

interface Zod {
  _zod: unknown;
  safeParseAsync(value: unknown): Promise<{ success: boolean; data?: unknown; error?: { issues: Issue[] } }>;
  toJSONSchema?(options: object): object;
}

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

export function checkSchema(schema: unknown, tool: string): void {
  if (!isRecord(schema)) {
    throw new TypeError(`the tool "${tool}" has no schema: give it a zod object, such as z.object({}), or JSON Schema`);
  }
  if (isZod(schema)) return;
  if ("_def" in schema) throw new TypeError(`the tool "${tool}" has a zod 3 schema; zod 4 is needed`);
  if (Object.values(schema).some((value) => isRecord(value) && isZod(value))) {
    throw new TypeError(`the schema of the tool "${tool}" must be wrapped in z.object(…)`);
  }
}

export function jsonSchemaOf(schema: object): object {
  if (!isZod(schema)) return schema;
  return (
    schema.toJSONSchema?.(AS_INPUT) ?? load<Record<string, CallableFunction>>("zod").toJSONSchema?.(schema, AS_INPUT)
  );
}

/** The arguments as the tool gets them, or what is wrong with them. */
export async function parse(schema: object, args: unknown): Promise<{ args: unknown } | { problem: string }> {
  if (!isZod(schema)) return { args };
  const { success, data, error } = await schema.safeParseAsync(args);
  if (success) return { args: data };
  const issues = error?.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  return { problem: issues?.join("; ") ?? "they do not match the schema" };
}
