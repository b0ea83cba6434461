// The work that is measured. The Node peers import these same hooks.

export function Create(_ctx, messages) {
  const clock = { role: "system", content: `The time is ${new Date().toISOString()}.` };
  return { messages: [clock, ...messages], temperature: 0.3 };
}

export function Next(_ctx, payload) {
  return payload.completion.content.includes("refund") ? { data: { review: true } } : null;
}
