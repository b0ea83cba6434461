const DEFAULT_WEIGHT = 0.5;

export function Next(_ctx: agent.Context, payload: agent.Payload): agent.Next {
  const reply = Process("text.ExtractJSON", payload.completion?.content ?? "");
  const listed = Array.isArray(reply) ? reply : reply?.keywords;
  const keywords = (Array.isArray(listed) ? listed : [])
    .map((item) => (typeof item === "string" ? { k: item } : item))
    .filter((item) => typeof item?.k === "string" && item.k.trim() !== "")
    .map(({ k, w }) => ({ k: k.trim(), w: typeof w === "number" ? w : DEFAULT_WEIGHT }));
  return { data: { keywords } };
}
