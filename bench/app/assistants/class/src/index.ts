import { Agent } from "@yao/runtime";

/** The work of `hooks`, as a class. An answer that `afterResponse` sees is sent in one piece. */
@Agent({ prompt: "./prompt.md" })
export class Clerk {
  beforePrompt(prompt: string) {
    return `${prompt}\nThe time is ${new Date().toISOString()}.`;
  }

  afterResponse(answer: string) {
    return answer.includes("refund") ? "A person will review this." : undefined;
  }
}
