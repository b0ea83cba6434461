import { tool } from "@yao/runtime";
import { z } from "zod";

interface Places {
  results?: { name: string; country: string; latitude: number; longitude: number }[];
}

/** Offered to the model as `forecast`. It reads what is returned, or what is thrown. */
export const forecast = tool({
  description: "A city's forecast for the next days: highs and lows in °C, and rain in mm.",
  schema: z.object({
    city: z.string().describe("The city's name alone, such as Oslo"),
    days: z.number().int().min(1).max(7).default(3),
  }),
  async execute({ city, days }) {
    const places = await get<Places>("https://geocoding-api.open-meteo.com/v1/search", { name: city, count: "1" });
    const place = places.results?.[0];
    if (!place) throw new Error(`There is no place called ${city}.`);

    const { daily } = await get<{ daily: unknown }>("https://api.open-meteo.com/v1/forecast", {
      latitude: String(place.latitude),
      longitude: String(place.longitude),
      daily: "temperature_2m_max,temperature_2m_min,precipitation_sum",
      forecast_days: String(days),
      timezone: "auto",
    });
    return { place: `${place.name}, ${place.country}`, daily };
  },
});

async function get<T>(url: string, query: Record<string, string>): Promise<T> {
  const response = await fetch(`${url}?${new URLSearchParams(query)}`);
  if (!response.ok) throw new Error(`The weather service answered ${response.status}.`);
  return response.json();
}
