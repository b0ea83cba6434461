import type { Calls, Open, Waited } from "./common";

/** Searches the web and the assistant's knowledge. The results go to the hook alone, not to the model. */
export interface Search<C extends Calls = "blocking"> {
  /** Searches through the provider that `uses.web` names. A failure is reported in `error`, not thrown. */
  Web(query: string, options?: SearchOptions): Waited<SearchResult, C>;
  /** Searches the files in this assistant's `knowledge/`. A failure is reported in `error`, not thrown. */
  KB(query: string, options?: KnowledgeOptions): Waited<KnowledgeResult, C>;
  /** Makes several searches at once, and gives every result in the order of the requests. */
  All(requests: readonly SearchRequest[]): Waited<SearchResult[], C>;
  /** Returns at the first search that has items and cancels the rest, whose slots are `null`. */
  Any(requests: readonly SearchRequest[]): Waited<(SearchResult | null)[], C>;
  /** Returns when the first one ends, even in failure, and cancels the rest, whose slots are `null`. */
  Race(requests: readonly SearchRequest[]): Waited<(SearchResult | null)[], C>;
}

/** Narrows a search. */
export interface SearchOptions {
  /** The most items to fetch. */
  limit?: number;
  /** Only these domains. */
  sites?: readonly string[];
  /** Only pages as recent as this. */
  time_range?: Open<"hour" | "day" | "week" | "month" | "year">;
  /** Orders the items by score, or by `uses.rerank`. */
  rerank?: {
    /** How many to keep. */
    top_n?: number;
  };
}

/** Narrows a search of the knowledge. */
export interface KnowledgeOptions extends Pick<SearchOptions, "rerank"> {
  /** The most items to give: 5 by default, and at most 100. */
  limit?: number;
  /** The lowest `score` to give. */
  threshold?: number;
}

/** One member of a `ctx.search` batch. */
export interface SearchRequest extends SearchOptions, KnowledgeOptions {
  /** Where to search. */
  type: Open<"web" | "kb">;
  /** What for. */
  query: string;
}

/** How a search ended. */
export interface SearchResult {
  /** Where it searched. */
  type: string;
  /** What for. */
  query: string;
  /** Always `hook`. */
  source: string;
  /** The hits. */
  items: SearchItem[];
  /** How many there are. */
  total: number;
  /** How long it took. */
  duration_ms: number;
  /** Why it failed. */
  error?: string;
}

/** One hit. */
export interface SearchItem {
  /** `"1"`, `"2"`… within this search. */
  citation_id: string;
  /** Where it was found. */
  type: string;
  /** Always `hook`. */
  source: string;
  /** The weight that search.yml gives to a hook's searches. */
  weight: number;
  /** How relevant the provider thinks it is. */
  score?: number;
  /** The page's title. */
  title?: string;
  /** An excerpt. */
  content: string;
  /** The page's address. */
  url?: string;
  /** In the knowledge, its file's path below `knowledge/`. */
  file?: string;
  /** In the knowledge, the headings that it is under, as in `Returns › Tea`. Empty if there are none. */
  heading?: string;
}

/** How a search of the knowledge ended. */
export interface KnowledgeResult extends SearchResult {
  /** The passages, best first. */
  items: Required<SearchItem>[];
}
