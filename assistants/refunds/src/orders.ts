import type { agent } from "@yao/runtime";

const ORDERS = new Map([
  ["A-17", { item: "Cast-iron teapot", cents: 8900 }],
  ["A-18", { item: "Sencha, 100 g", cents: 1200 }],
]);

export function Order({ order }: { order: string }): { item: string; cents: number } {
  const found = ORDERS.get(order);
  if (!found) throw new Error(`There is no order ${order}.`);
  return found;
}

/** A real shop would call its payment provider here. This keeps the sum in the customer's memory. */
export function Refund({ order, cents }: { order: string; cents: number }, ctx: agent.Context): string {
  const [key, cost] = [`refunded:${order}`, Order({ order }).cents];
  if (ctx.memory.user.Incr(key, cents) > cost) {
    ctx.memory.user.Decr(key, cents);
    throw new Error(`That would refund more than the ${cost} cents that the order cost.`);
  }
  return `Refunded ${cents} cents.`;
}
