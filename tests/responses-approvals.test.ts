import { expect, test } from "vitest";
import {
  callTool,
  callTools,
  cashier,
  gate,
  type Json,
  onBothStores,
  PAY,
  paid,
  STAFF,
  say,
  serveShared,
  sharedStub,
  shop,
} from "./support";
import { openai } from "./support/clients";

const bank = await sharedStub(() => ({}));
const FILES = [
  STAFF,
  shop(bank, { package: { approval: { tools: ["pay"] } } }),
  shop(bank, { package: { approval: { tools: ["pay"], scope: "refunds" } } }, "strict"),
];
const kinds = (response: Json) => response.output.map((item: Json) => item.type);
const asks = (response: Json): Json[] => response.output.filter((item: Json) => item.type === "mcp_approval_request");
const answer = (request: Json, approve = true, reason?: string) => ({
  type: "mcp_approval_response" as const,
  approval_request_id: request.id,
  approve,
  reason,
});

onBothStores("approvals in responses", (store) => {
  const app = serveShared(FILES, { args: store.args });
  const client = (key?: string) => openai(app, key).responses;

  test("the rest of a response that has paused stays on its own branch", async () => {
    app.model.script(say("r0"), cashier, say("other"), cashier);
    const next = (input: Json, previous?: Json) =>
      client().create({ model: "shop", input, previous_response_id: previous?.id });
    const root = await next("q0");
    const paused = await next("3", root);
    await next("beside", root);
    await next("then", await next([answer(asks(paused)[0])], paused));
    expect(app.model.texts()).toEqual(["P", "q0", "r0", "3", "", "paid 3", "Result: paid 3", "then"]);
  });

  test("a transcript that is sent again gets the response to its last answers", async () => {
    app.model.script(callTool(PAY, { cents: 1 }), callTool(PAY, { cents: 2 }), say("Done"));
    const input: Json[] = [{ role: "user", content: "pay" }];
    for (const approve of [false, true]) {
      const [request] = asks(await client().create({ model: "shop", input }));
      input.push(request, answer(request, approve));
    }
    expect(await client().create({ model: "shop", input })).toMatchObject({
      ...(await client().create({ model: "shop", input })),
      created_at: expect.any(Number),
    });
    expect(paid(bank)).toEqual([2]);
  });

  test("deleting a response ends its run, and leaves a running successor its history", async () => {
    const held = gate();
    app.model.script(say("r1"), say("r2", held), cashier, say("more", gate()));
    const first = await client().create({ model: "shop", input: "q1" });
    const second = client().create({ model: "shop", input: "q2", previous_response_id: first.id });
    await expect.poll(() => app.model.requests.length).toBe(2);
    await client().delete(first.id);
    held.open();
    const paused = await client().create({ model: "shop", input: "5", previous_response_id: (await second).id });
    expect(app.model.texts()).toEqual(["P", "q1", "r1", "q2", "r2", "5"]);
    const rest = await client().create({ model: "shop", input: [answer(asks(paused)[0])], background: true });
    await expect.poll(() => app.model.requests.length).toBe(4);
    await client().delete(rest.id);
    await expect.poll(() => app.model.abandoned).toBe(1);
  });

  test("an answer runs its tool once, however often it comes, and each stretch is a response", async () => {
    app.model.script(callTools([PAY, { cents: 1 }], [PAY, { cents: 2 }]), cashier, cashier);
    const tools = [
      { type: "mcp" as const, server_label: "desk", server_url: `${bank.url}/never`, authorization: "KEY" },
    ];
    const paused = await client().create({ model: "shop", input: "both", tools });
    const [one, two] = asks(paused);
    expect([paused.status, one.server_label, JSON.stringify(paused).includes("KEY")]).toEqual([
      "completed",
      "desk",
      false,
    ]);

    const half = await client().create({ model: "shop", input: [answer(one)], previous_response_id: paused.id });
    expect([kinds(half), asks(half)[0].id, paid(bank)]).toEqual([["mcp_call", "mcp_approval_request"], two.id, [1]]);
    const transcript = [
      { role: "user" as const, content: "both" },
      one,
      two,
      answer(one),
      answer(two, false, "too much"),
    ];
    const rest = await client().stream({ model: "shop", input: transcript }).finalResponse();
    expect([kinds(rest), rest.output_text, rest.usage?.total_tokens]).toEqual([
      ["message"],
      expect.stringContaining("too much"),
      15,
    ]);

    expect(await client().create({ model: "shop", input: [answer(two, false)] })).toMatchObject({
      id: rest.id,
      output_text: rest.output_text,
    });
    await expect(client().create({ model: "shop", input: [answer(two)] })).rejects.toMatchObject({ status: 409 });
    expect(await client().retrieve(paused.id)).toEqual(paused);
    expect(await client().retrieve(half.id)).toEqual(half);
    expect((await client().inputItems.list(rest.id)).data).toMatchObject([answer(two, false, "too much")]);

    await client().create({ model: "shop", input: "thanks", previous_response_id: rest.id });
    expect([app.model.texts().slice(-2), paid(bank)]).toEqual([[rest.output_text, "thanks"], [1]]);
    await client().delete(half.id);
    await expect(client().retrieve(half.id)).rejects.toMatchObject({ status: 404 });
  });

  test("an answer that a message follows is history", async () => {
    app.model.script(cashier, cashier);
    const [request] = asks(await client().create({ model: "shop", input: "5", store: false }));
    const input = [
      { role: "user" as const, content: "5" },
      request,
      answer(request),
      { role: "user" as const, content: "wait" },
    ];
    expect([(await client().create({ model: "shop", input })).output_text, paid(bank)]).toEqual(["fine", []]);
  });

  test("an approval with a scope is not its asker's to answer, and what a manager decided can be read", async () => {
    app.model.script(cashier, cashier);
    const [request] = asks(await client().create({ model: "strict", input: "9" }));
    const send = (key: string) => client(key).create({ model: "strict", input: [answer(request)] });
    for (const [key, status] of [
      ["ann", 403],
      ["bob", 404],
      ["manager", 404],
    ] as const)
      await expect(send(key)).rejects.toMatchObject({ status });
    expect(paid(bank)).toEqual([]);
    await app.post(`/v1/approvals/${request.id}`, { approved: true }, { key: "manager" });
    expect((await send("ann")).output_text).toBe("Result: paid 9");
  });
});
