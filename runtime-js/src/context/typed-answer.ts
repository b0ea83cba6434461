// `ctx.llm.Object`. The host asks the model. zod's check is made here, so that its output need not be JSON.

import { expectArray, expectString, messageOf } from "../errors";
import { after, call } from "../host";
import { checkOptions } from "../ignored";
import { checkSchema, isZod, jsonSchemaOf, outcomeOf, refuseBareFields } from "../schema";
import { current } from "../session";

export function askForObject(connector: unknown, messages: unknown, schema: unknown, options?: object): unknown {
  checkSchema(schema, "ctx.llm.Object");
  refuseBareFields(schema, "ctx.llm.Object");
  checkOptions("ctx.llm.Object", options);
  const zod = isZod(schema) ? schema : undefined;
  let parsed: unknown;
  const problemWith = (answer: unknown) =>
    zod &&
    after(current().blocks ? atOnce(() => zod.safeParse(answer)) : zod.safeParseAsync(answer), (result) => {
      const outcome = outcomeOf(result);
      parsed = result.data;
      return "problem" in outcome ? outcome.problem : null;
    });
  const question = {
    connector: expectString(connector, "the connector's id"),
    messages: expectArray(messages, "the messages"),
    schema: jsonSchemaOf(schema),
    checksItself: Boolean(zod),
    options: { ...options, tool_choice: undefined, audio: undefined },
  };
  return after(call("llm.object", question, problemWith), (answer) =>
    zod && "value" in answer ? { value: parsed } : answer,
  );
}

/** A blocked script cannot wait for a promise, and zod's own advice for that cannot be followed here. */
function atOnce<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!messageOf(error).includes("parseAsync")) throw error;
    throw new TypeError("ctx.llm.Object cannot wait for an async refinement here: check `value` after the call");
  }
}
