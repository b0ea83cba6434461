interface Places {
  results?: { name: string; country: string; latitude: number; longitude: number }[];
}

/** The arguments have been checked against forecast.in.yao. The model reads what is returned, or what is thrown. */
export async function Forecast({ city, days = 3 }: { city: string; days?: number }) {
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
}

async function get<T>(url: string, query: Record<string, string>): Promise<T> {
  const response = await fetch(`${url}?${new URLSearchParams(query)}`);
  if (!response.ok) throw new Error(`The weather service answered ${response.status}.`);
  return response.json();
}
