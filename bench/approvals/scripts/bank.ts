/** The model of the crash and soak tests also keeps the books. */
export async function Book({ entry }: { entry: string }): Promise<string> {
  await fetch(new URL("/book", process.env.MODEL_URL), { method: "POST", body: entry });
  return `booked ${entry}`;
}
