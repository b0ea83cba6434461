/** A reply that cannot be read means no search. */
export function Next(_ctx: agent.Context, payload: agent.Payload): agent.Next {
  const reply = Process("text.ExtractJSON", payload.completion?.content ?? "");
  return {
    data: {
      need_search: reply?.need_search === true,
      search_types: Array.isArray(reply?.search_types) ? reply.search_types.map(String) : [],
      confidence: typeof reply?.confidence === "number" ? reply.confidence : undefined,
      reason: typeof reply?.reason === "string" ? reply.reason : undefined,
    },
  };
}
