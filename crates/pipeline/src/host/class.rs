//! What only class agents ask for: their prompt files, their steps, and their providers' own calls.

use serde::Deserialize;
use serde_json::json;
use yao_llm::ChatRequest;
use yao_script::{Callback, Reply};
use yao_types::{Error, Message, Result, Sampling, Skip, ToolSpec};

use super::{Params, ScriptHost, later, now};
use crate::hooks::{ClassSampling, ClassUsage, Provider};
use crate::model::Model;
use crate::output::{Narrator, Style};
use crate::record::Key;
use crate::turn::calls_in_text;

#[derive(Deserialize)]
struct PromptFile {
    from: String,
    path: String,
}

#[derive(Deserialize)]
struct Chat {
    provider: Provider,
    sampling: ClassSampling,
    tools: Vec<ToolSpec>,
    messages: Vec<Message>,
}

#[derive(Deserialize)]
struct Embed {
    provider: Provider,
    text: String,
}

impl ScriptHost {
    pub(super) fn class(&self, name: &str, call: Params, callback: Callback) -> Result<Reply> {
        let run = &self.run;
        let outside = || Error::hook("an @Agent class runs only in the assistant that exports it");
        match name {
            "prompt" => {
                let PromptFile { from, path } = call.parse()?;
                let graph = &run.assistant.hooks.as_ref().ok_or_else(outside)?.script.graph;
                now(&run.exchange.engine.prompt_files.read(&run.exchange.app, graph, &from, &path)?)
            }
            "step" => later(run.take_step(self.stage.clone().ok_or_else(outside)?, call.parse()?, callback)),
            "chat" => self.chat(call.parse()?, callback),
            "embed" => {
                let (Embed { provider, text }, run) = (call.parse()?, run.clone());
                later(async move {
                    let texts = [text];
                    let live = async {
                        Ok(run.exchange.engine.llm.embed(&*provider.embedding_connector(&run)?, &texts).await?.vectors)
                    };
                    Ok(run.effect(|| Key::arguments("provider.embed", json!(texts)), live).await?.pop())
                })
            }
            _ => call.unknown(),
        }
    }

    /// `provider.chat`, which sends nothing to the client.
    fn chat(&self, Chat { provider, sampling, tools, messages }: Chat, callback: Callback) -> Result<Reply> {
        let run = self.run.forked("chat");
        let own =
            self.stage.as_ref().map_or(run.assistant.connector.as_deref(), |stage| stage.plan.connector_name(&run));
        let connector = provider.connector(&run, own)?;
        later(async move {
            let voice = run.voice.clone().skipping(Skip { output: true, history: true, ..Skip::default() });
            let mut narrator =
                Narrator::new(&voice, &connector.id, Style { reads_think_tags: true, ..Style::default() });
            let sampling = Sampling::from(&sampling).or(&run.assistant.sampling);
            let request = ChatRequest { messages: &messages, tools: &tools, sampling: &sampling };
            let model = Model { connector: &connector, scripted_by: provider.script(&callback) };
            let mut completion = run.call_model(model, request, &mut narrator).await?;
            if provider.rescue_tool_calls {
                calls_in_text(&mut completion, &tools);
            }
            narrator.finish(&mut completion);
            let usage = completion.usage.as_ref().map(ClassUsage::from);
            Ok(json!({ "message": completion.to_message(), "usage": usage }))
        })
    }
}
