//! The host of one session.

use std::sync::Arc;

use yao_script::{Callback, Host, Reply};
use yao_types::{Error, LogLevel, Result};

use super::begun_fetch::BegunFetch;
use super::calls::HostCall;
use super::{agents, class, context, mcp, memory, models, net, output, outside, recall, search, trace, typed_answer};
use crate::extract::extract_json;
use crate::hooks::session::{MakeHost, Session};
use crate::services::Services;

struct ScriptHost {
    services: Arc<Services>,
    session: Arc<Session>,
}

impl MakeHost for Services {
    fn host(self: Arc<Self>, session: Arc<Session>) -> Arc<dyn Host> {
        Arc::new(ScriptHost { services: self, session })
    }
}

impl Host for ScriptHost {
    fn call(self: Arc<Self>, method: &str, params: &str, callback: Callback) -> Result<Reply> {
        let call = HostCall::parse(method, params);
        // A class that is being cancelled may still say so, from its clean-ups.
        if !matches!(call, Ok(HostCall::Log(..) | HostCall::Clock(..) | HostCall::Usage(..) | HostCall::TraceThrew(..)))
        {
            self.session.run.request.cancellation.check()?;
        }
        self.dispatch(call?, params.len(), callback)
    }

    fn unhandled(&self, error: Error) {
        const WHAT: &str = "a promise was rejected, and nothing handled it";
        let run = &self.session.run;
        let error = run.redaction.output.error(error);
        run.site.span.log(LogLevel::Error, &format!("{WHAT}: {}", error.stack.as_ref().unwrap_or(&error.message)));
        run.log().failure(&error.within(WHAT));
    }
}

impl ScriptHost {
    /// `bytes` is the size of the call's parameters.
    ///
    /// A script may have many calls pending. Those that are taped get their paths here, in the order in which it
    /// made them, since their futures start in any order.
    fn dispatch(&self, call: HostCall, bytes: usize, callback: Callback) -> Result<Reply> {
        let (session, run) = (&*self.session, &self.session.run);
        let Services { store, net, prompt_files, scripts, mcp, search, tool_loop, assistants, dev, .. } =
            &*self.services;
        match call {
            HostCall::Context((), reply) => reply.now(context::fields(run)),
            HostCall::RequestId((), reply) => reply.now(run.request.id_in_scripts.clone()),
            HostCall::Usage((), reply) => reply.now(context::usage(run)),
            HostCall::Log(line, reply) => {
                context::log(run, *dev, line);
                reply.now(())
            }
            HostCall::Ignored(warning, reply) => {
                context::ignored(session, warning);
                reply.now(())
            }
            HostCall::Clock((), reply) => reply.now(run.site.path.clock()),
            HostCall::Random((), reply) => reply.now(run.site.path.random()),
            HostCall::RandomBytes(count, reply) => reply.now(outside::random_bytes(run, count)?),
            HostCall::RandomOutcome(outcome, reply) => reply.now(outside::random_outcome(run, outcome)),
            HostCall::Sleep(milliseconds, reply) => reply.later(context::sleep(run, milliseconds)),
            HostCall::ResolveProcess(name, reply) => reply.now(context::resolve_process(session, &name)?),
            HostCall::ExtractJson(text, reply) => reply.now(extract_json(&text)),

            HostCall::Send(chunk, reply) => reply.eventually(output::send(session, chunk, bytes)?),
            HostCall::Open(chunk, reply) => reply.eventually(output::open(session, chunk, bytes)?),
            HostCall::End(id, reply) => reply.now(run.writer.end(&id)?),
            HostCall::EndBlock(id, reply) => reply.now(run.writer.end_block(&id)?),
            HostCall::NextId(counter, reply) => reply.now(run.writer.next_id(counter).into()),
            HostCall::PassedText(texts, reply) => {
                session.passed_text.get_or_init(|| texts);
                reply.now(())
            }

            HostCall::Memory((scope, op), reply) => {
                let writes = op.writes();
                self.in_order(self.acting(writes, reply.eventually(memory::apply(store, run, scope, op, bytes)?)))
            }
            HostCall::HasTeam((), reply) => reply.now(memory::has_team(run)),
            HostCall::Recall(find, reply) => reply.later(recall::find(store.clone(), run.forked("(recall)"), find)),
            HostCall::Remember(add, reply) => {
                self.in_order(self.acting(true, reply.later(recall::add(store.clone(), run.forked("(remember)"), add))))
            }
            HostCall::Forget(remove, reply) => self.in_order(
                self.acting(true, reply.later(recall::remove(store.clone(), run.forked("(forget)"), remove))),
            ),

            HostCall::Agents(batch, reply) => reply.later(agents::call(assistants, session, batch, &callback)),
            HostCall::Models(batch, reply) => reply.later(models::call(scripts, session, batch, &callback)),
            HostCall::TypedAnswer(question, reply) => {
                reply.later(typed_answer::ask(scripts.clone(), run.forked("llm"), question, callback)?)
            }
            HostCall::Search(batch, reply) => reply.later(search::call(search, run, batch)),
            HostCall::McpCall(batch, reply) => self.acting(true, reply.later(mcp::call(mcp, run, batch)?)),
            HostCall::McpQuery((server, query), reply) => {
                reply.later(mcp::query(mcp.clone(), run.forked("(mcp)"), server, query))
            }
            HostCall::McpSamples(of, reply) => reply.now(mcp::samples(&run.request.app, of)?),

            HostCall::TraceBegin((), reply) => reply.now(trace::begin(run)),
            HostCall::TraceAdd(node, reply) => reply.now(trace::add(run, node, bytes)),
            HostCall::TraceUpdate(update, reply) => {
                trace::update(run, update, bytes);
                reply.now(())
            }
            HostCall::TraceNote(facts, reply) => {
                trace::note(run, facts, bytes);
                reply.now(())
            }
            HostCall::TraceThrew(thrown, reply) => {
                trace::threw(run, thrown);
                reply.now(())
            }

            HostCall::ClassPrompt(file, reply) => reply.now(class::prompt(prompt_files, run, file)?),
            HostCall::ClassStep(step, reply) => reply.later(class::step(tool_loop.clone(), session, step, callback)?),
            HostCall::ClassChat(chat, reply) => reply.later(class::chat(scripts.clone(), session, chat, &callback)?),
            HostCall::ClassTool(tool, reply) => {
                reply.later(class::tool(scripts.clone(), run.forked("(tool)"), tool, callback))
            }
            HostCall::ClassCost(tokens, reply) => reply.now(class::cost(session, tokens)),
            HostCall::ClassEmbed(embed, reply) => reply.later(class::embed(run.forked("(embed)"), embed)),

            HostCall::Fetch(request, reply) => {
                let (net, begun) = (net.clone(), BegunFetch::new(run, request));
                self.acting(true, reply.later(async { net::fetch(net, begun?).await }))
            }
            HostCall::FetchLines(request, reply) => {
                let (net, begun) = (net.clone(), BegunFetch::new(run, request));
                self.acting(true, reply.later(async { net::fetch_lines(net, begun?, callback).await }))
            }
            HostCall::FetchPieces(request, reply) => {
                let (net, begun) = (net.clone(), BegunFetch::new(run, request));
                self.acting(true, reply.later(async { net::fetch_pieces(net, begun?, callback).await }))
            }
            HostCall::Files(request, reply) => {
                self.acting(request.writes(), reply.eventually(outside::files(run.forked("(files)"), request)))
            }
            HostCall::Shell(request, reply) => {
                self.acting(true, reply.later(outside::shell(run.forked("(shell)"), request)))
            }
            HostCall::EnvKeys((), reply) => reply.now(outside::variable_names(run)),
            HostCall::EnvWithheld(variable, reply) => {
                outside::note_withheld(run, variable);
                reply.now(())
            }
            HostCall::EnvGet(variable, reply) => reply.now(outside::variable(run, variable)?),
        }
    }

    /// With `acts`, the call may change something outside the run, and the store has to know before it does.
    fn acting(&self, acts: bool, reply: Result<Reply>) -> Result<Reply> {
        match reply? {
            Reply::Later(work) if acts && self.session.run.request.keeper.is_some() => {
                let session = self.session.clone();
                Ok(Reply::Later(Box::pin(async move {
                    if let Some(saved) = session.run.before_acting() {
                        saved.await?;
                    }
                    work.await
                })))
            }
            reply => Ok(reply),
        }
    }

    fn in_order(&self, reply: Result<Reply>) -> Result<Reply> {
        match &self.session.class {
            Some(class) => Ok(class.ordered_calls.add(reply?)),
            None => reply,
        }
    }
}
