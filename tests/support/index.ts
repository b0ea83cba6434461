/**
 * What a black-box test needs: a scratch app, the real binary serving it, and a scripted model.
 *
 *     const app = await serve(assistant("shop", { prompt: "Sell tea." }), { replies: [say("Green ", "tea")] });
 *     expect((await app.ask("shop", "What is good?")).text).toBe("Green tea");
 *     expect(app.model.texts()).toEqual(["Sell tea.", "What is good?"]);
 *
 * Everything listens on loopback and is removed when the test ends.
 */
export * from "./app";
export * from "./chat";
export * from "./evaluate";
export * from "./files";
export * from "./http";
export * from "./model";
export * from "./process";
export * from "./rules";
export * from "./shop";
export * from "./snapshots";
export * from "./store";
export * from "./tools";
