import { tool } from "@yao/runtime";
import { z } from "zod";

/** Offered to the model as `roll`. Its arguments are checked against the schema, which also types them. */
export const roll = tool({
  description: "Rolls dice, and gives the number on each.",
  schema: z.object({ count: z.number().int().min(1).max(20), sides: z.number().int().min(2).max(100).default(6) }),
  execute: ({ count, sides }) => Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides)),
});
