import type { Agents, Models } from "./calls";
import type { Calls, Fields, Open } from "./common";
import type { Mcp } from "./mcp";
import type { Memories } from "./memory";
import type { Output } from "./output";
import type { Search } from "./search";
import type { Trace } from "./trace";
import type { RequestUsage, RunUsage } from "./usage";

/**
 * A hook's handle on its run. It stops working when the run ends.
 *
 * Assigning to a property does not change the request: return `locale`, `theme`, `route` or `metadata` from `Create`.
 */
export interface Context<C extends Calls = "blocking"> extends Output {
  /** The chat's id. A request that stores nothing has one too. */
  chat_id: string;
  /** The assistant that is running now. */
  assistant_id: string;
  /** The assistant that the client addressed. */
  root_assistant_id: string;
  /** The client's language in lower case, such as `en-us`, or `""`. */
  locale: string;
  /** The client's theme, such as `dark`, or `""`. */
  theme: string;
  /** The page that the client is on, or `""`. */
  route: string;
  /** What started the run: `agent` after a delegate, `agent_fork` in a `ctx.agent` call. */
  referer: Open<"api" | "agent" | "agent_fork" | "test">;
  /** The wire format that the client asked for. */
  accept: "standard" | "cui-web" | "cui-native" | "cui-desktop";
  /** The program that sent the request. */
  client: Client;
  /** The request's metadata, with what `Create` has added. The client controls it, so do not trust it. */
  metadata: Fields;
  /** Who is asking, as the server verified it. */
  authorized: Authorized;
  /** Key-value storage for a user, a team, a chat or this request. */
  memory: Memories<C>;
  /** Calls other assistants. */
  agent: Agents<C>;
  /** Calls a model directly. */
  llm: Models<C>;
  /** Calls MCP servers. */
  mcp: Mcp<C>;
  /** Searches the web. */
  search: Search<C>;
  /** Adds steps of the hook's own to the run's trace. */
  trace: Trace;
  /** What has been used so far. */
  usage(): RequestUsage & RunUsage;
  /** Only logs a warning. Hooks written for Yao call it. */
  Release(): void;
}

/** The program that sent a request. */
export interface Client {
  /** Its platform, guessed from the user agent. */
  type: Open<"web" | "android" | "ios" | "windows" | "macos" | "linux" | "agent" | "jssdk" | "test">;
  /** Its `User-Agent` header. */
  user_agent: string;
  /** Its address. */
  ip: string;
}

/** The caller's identity. On a server without `auth`, user and team are both `local`. */
export interface Authorized {
  /** The user, who owns the chats and memory that the request makes. */
  user_id: string;
  /** The user's team. */
  team_id?: string;
  /** The user's tenant. */
  tenant_id?: string;
  /** The application that holds the credential. */
  client_id: string;
  /** The token's subject. */
  sub?: string;
  /** The token's scopes, separated by spaces. */
  scope?: string;
  /** The session that the client named. It is not verified. */
  session_id?: string;
  /** Always empty. Hooks written for Yao read into it. */
  constraints: Fields;
}
