import type { agent, testing } from "@yao/runtime";
import { forecast } from "./index";

/** Answers each `fetch` with the next body, and keeps the addresses. */
function fakeService(...bodies: object[]): string[] {
  const asked: string[] = [];
  globalThis.fetch = async (url) => Response.json(bodies[asked.push(String(url)) - 1]);
  return asked;
}

export async function TestLooksUpThePlaceAndThenItsForecast(t: testing.T, ctx: agent.Context) {
  const oslo = { name: "Oslo", country: "Norway", latitude: 59.9, longitude: 10.7 };
  const daily = { precipitation_sum: [0, 4.2] };
  const asked = fakeService({ results: [oslo] }, { daily });

  t.assert.Equal(await forecast.execute({ city: "Oslo", days: 2 }, ctx), { place: "Oslo, Norway", daily });
  t.assert.Contains(asked[1], "latitude=59.9&longitude=10.7");
}

export async function TestAnUnknownPlaceIsAnError(t: testing.T, ctx: agent.Context) {
  fakeService({});
  await t.assert.Panic(() => forecast.execute({ city: "Atlantis", days: 3 }, ctx));
}
