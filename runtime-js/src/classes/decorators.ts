// The decorators. They only record what they are told, and refuse at load what could never run.

import type { ToolConfig } from "../../types/classes";
import type { WorkflowConfig } from "../../types/workflow";
import { needOf, refuseNearMisses } from "../approval";
import { currentScope } from "../async-scope";
import { load } from "../boot";
import { expectArray, isRecord, typeName } from "../errors";
import { callSync } from "../host";
import { checkOptions, ignore } from "../ignored";
import { checkSchema } from "../schema";
import { current, type Session } from "../session";
import { isDefined, listedTools } from "../tools/define";

export type Class = new (...args: unknown[]) => Record<string, unknown>;
export type Injection = "input" | "context" | "state" | "memory";

/** What `@Agent` was told, once it has read the prompt. */
export interface AgentConfig {
  /** The file's text. */
  prompt: string;
  provider?: unknown;
  tools: unknown[];
  sampling?: object;
}

export const agents = new WeakMap<object, AgentConfig>();
export const tools = new WeakMap<object, ToolConfig>();
export const workflows = new WeakMap<object, WorkflowConfig>();

/** What each parameter asks for: of a constructor by its class, and of `execute` by its prototype. */
export const injections = new WeakMap<object, Injection[]>();

/** The `ctx` of each session's outermost run. */
export const contexts = new WeakMap<Session, object>();

/** Only declares members for the type checker; the runtime assigns them to any agent. */
export class AgentBase {}

/** `Agent`, as the module of that name sees it. */
export function agentDecorator(moduleName: string) {
  return (config: Partial<AgentConfig> | undefined) => {
    if (!config?.prompt) throw new TypeError('@Agent needs a prompt: the path of a file, such as "./agent.md"');
    const named = String(config.prompt);
    const path = named.startsWith("file://") ? decodeURIComponent(named.slice("file://".length)) : named;
    const prompt = callSync("class.prompt", { from: moduleName, path });
    const listed = expectArray(config.tools ?? [], "@Agent's tools");
    for (const tool of listed) {
      if (isDefined(tool)) listedTools().add(tool);
      else if (!tools.has(tool as object)) checkPlainTool(tool);
    }
    checkOptions("@Agent", config);
    if (config.sampling && load<typeof import("./providers")>("classes/providers").isBuiltIn(config.provider)) {
      checkOptions("sampling", config.sampling);
    }
    return marker(agents, { ...config, prompt, tools: listed });
  };
}

export function Tool(config: ToolConfig) {
  checkTool(config);
  checkOptions("@Tool", config);
  return marker(tools, config);
}

export function Workflow(config: WorkflowConfig) {
  checkSteps(config?.steps, "@Workflow");
  checkOptions("@Workflow", config);
  if (config.output !== undefined && !agents.has(config.output as object)) {
    throw new TypeError("@Workflow's output must be one of its @Agent classes");
  }
  return marker(workflows, config);
}

export function checkSteps(steps: unknown, owner: string): void {
  for (const step of expectArray(steps, `${owner}'s steps`)) {
    if (agents.has(step as object) || (isRecord(step) && (step.kind === "loop" || step.kind === "parallel"))) continue;
    const named = typeof step === "function" ? `${step.name}, which has no @Agent` : typeName(step);
    throw new TypeError(`a step of ${owner} must be an @Agent class, a loop or a parallel, not ${named}`);
  }
}

export const input = () => parameter("input");
export const state = () => parameter("state");

export function memory(store?: unknown) {
  if (store) ignore("the store in @memory(Store)");
  return parameter("memory");
}

/** A parameter decorator while classes are defined, and the `ctx` of the innermost run during one. */
export function context() {
  const [session, scope] = [current(), currentScope()];
  return (scope?.sessionId === session.id ? scope.ctx : contexts.get(session)) ?? parameter("context");
}

function parameter(injection: Injection) {
  return (target: object, _method: unknown, index: number): void => {
    const wanted = injections.get(target) ?? [];
    wanted[index] = injection;
    injections.set(target, wanted);
  };
}

function marker<Config>(registry: WeakMap<object, Config>, config: Config) {
  return <T extends object>(target: T): T => {
    registry.set(target, config);
    return target;
  };
}

function checkTool(config: Partial<ToolConfig> | undefined): void {
  if (typeof config?.name !== "string" || !config.name) throw new TypeError("a tool needs a name");
  checkSchema(config.schema, `the tool "${config.name}"`);
  refuseNearMisses(config, `the tool "${config.name}"`);
  needOf(config.approval, `the approval of the tool "${config.name}"`);
}

function checkPlainTool(tool: unknown): void {
  if (!isRecord(tool)) {
    const named = typeof tool === "function" ? `${tool.name}, which has no @Tool` : typeName(tool);
    throw new TypeError(
      `a tool must be made with tool(), or be a @Tool class or an object with name, schema and execute, not ${named}`,
    );
  }
  checkTool(tool);
  if (typeof tool.execute !== "function") throw new TypeError(`the tool "${tool.name}" has no execute function`);
}
