// The functions through which the host's event loop enters an isolate.

import { leaveScope } from "./async-scope";
import { forgetUnfinished } from "./boot";
import { describe } from "./errors";
import { guardGlobals, installGlobals } from "./globals";
import { conclude, ops, receive } from "./host";
import { forgetUnfinishedPackages } from "./modules";
import { redoPatches, sealGlobals, undoPatches } from "./realm";
import { currentIfAny, type Session, switchTo } from "./session";
import { perform } from "./tasks";

export { describe };

const { parse } = JSON;
const sessions = new Map<number, Session>();

installGlobals();
sealGlobals();
guardGlobals();

export function start(id: number, blocks: boolean, taped: boolean, graph: number, entry: number, task: string): void {
  const session: Session = { id, blocks, taped, graph, modules: new Map() };
  sessions.set(id, session);
  switchTo(session);
  conclude(() => perform(parse(task), entry, session), finish);
}

/** A service may still be at work behind a response that was not read, and would take a closed connection as a cancel. */
function finish(ok: boolean, json: string): void {
  const unread = currentIfAny()?.unread;
  if (!unread?.size) ops.op_finish(ok, json);
  else Promise.all([...unread].map((ended) => ended())).then(() => ops.op_finish(ok, json));
}

export function deliver(id: number, ticket: number, json: string): void {
  resume(id);
  receive(ticket, json);
}

export function cancel(id: number): void {
  resume(id)?.onCancel?.();
}

/** Ends a slice. Returns whether the globals are as every session must find them. */
export function endSlice(ended: boolean): boolean {
  const session = currentIfAny();
  if (!session) return true;
  const clean = undoPatches(session);
  leaveScope();
  switchTo(undefined);
  if (ended) forget(session);
  return clean;
}

/** Clears away a session that was stopped, and so ran no `finally`. */
export function recover(id: number): boolean {
  const session = sessions.get(id);
  const clean = undoPatches({ mayPatch: true });
  leaveScope();
  switchTo(undefined);
  if (session) forget(session);
  forgetUnfinished();
  forgetUnfinishedPackages();
  forgetLatestStack();
  return clean;
}

/** Until something is caught, the engine keeps the stack of what was thrown, with the `this` of each frame. */
function forgetLatestStack(): void {
  try {
    throw null;
  } catch {}
}

function resume(id: number): Session | undefined {
  const session = sessions.get(id);
  switchTo(session);
  if (session) redoPatches(session);
  return session;
}

function forget(session: Session): void {
  sessions.delete(session.id);
  // Breaks the cycles through the session, so that its memory is freed now and not by a later collection.
  session.modules.clear();
  session.pending = session.timers = session.unread = session.patches = session.onCancel = undefined;
}
