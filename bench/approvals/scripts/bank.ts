/** The crash test's model also keeps its books. */
export async function Book({ entry }: { entry: string }): Promise<string> {
  await fetch(new URL("/book", process.env.MODEL_URL), { method: "POST", body: entry });
  return `booked ${entry}`;
}
