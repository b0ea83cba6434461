import { Agent, type AgentContext, loop, Workflow } from "@yao/runtime";

@Agent({ prompt: "./writer.md" })
class Writer {}

@Agent({ prompt: "./reviewer.md" })
class Reviewer {
  afterResponse(review: string, ctx: AgentContext) {
    ctx.approved = /^\W*APPROVED\b/.test(review); // A field of our own, for `until` to read.
  }
}

// `output` makes the writer's last draft the answer, in place of the reviewer's verdict.
@Workflow({
  steps: [loop({ steps: [Writer, Reviewer], until: (ctx) => ctx.approved, maxIterations: 3 })],
  output: Writer,
})
export class WriteAndReview {}
