// `ctx.llm.Object`. The host asks the model. zod's check is made here, so that its output need not be JSON.

import { expectArray, expectString } from "../errors";
import { after, call } from "../host";
import { checkOptions } from "../ignored";
import { checkSchema, isZod, jsonSchemaOf, outcomeOf } from "../schema";
import { current } from "../session";

export function askForObject(connector: unknown, messages: unknown, schema: unknown, options?: object): unknown {
  checkSchema(schema, "ctx.llm.Object");
  checkOptions("ctx.llm.Object", options);
  const zod = isZod(schema) ? schema : undefined;
  let parsed: unknown;
  const problemWith = (answer: unknown) =>
    zod &&
    // A blocked script cannot wait for a promise.
    after(current().blocks ? zod.safeParse(answer) : zod.safeParseAsync(answer), (result) => {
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
