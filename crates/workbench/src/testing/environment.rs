//! Who a test runs as, and what its hooks see in `ctx`.

use std::path::Path;

use serde::Deserialize;
use yao_engine::Request;
use yao_types::{Client, Error, Identity, Object, Result, RunOptions, Skip, json};

use super::case::Case;

/// The command's flags. Each beats a case's own field.
#[derive(Default)]
pub struct Environment {
    pub connector: Option<String>,
    pub user: Option<String>,
    pub team: Option<String>,
    pub locale: Option<String>,
    pub context: ContextFile,
}

/// The file that `--ctx` names.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct ContextFile {
    chat_id: Option<String>,
    authorized: Identity,
    metadata: Object,
    client: Client,
    locale: Option<String>,
    referer: Option<String>,
}

impl ContextFile {
    pub fn read(file: &Path) -> Result<Self> {
        let text =
            yao_app::read_text(Path::new(""), file).map_err(|problem| Error::bad_request(problem.to_string()))?;
        json::parse(&text).map_err(|cause| Error::bad_request(cause).within(file.display()))
    }
}

impl Environment {
    /// A request with no messages yet, in a chat of its own.
    pub(super) fn request(&self, assistant: &str, case: Option<&Case>) -> Request {
        let context = &self.context;
        let or = |given: &str, default: &str| if given.is_empty() { default } else { given }.to_owned();
        Request {
            identity: self.identity(case),
            client: Client {
                kind: or(&context.client.kind, "test"),
                user_agent: or(&context.client.user_agent, "yao-agent-test/1.0"),
                ip: or(&context.client.ip, "127.0.0.1"),
            },
            chat_id: context.chat_id.clone(),
            locale: first([&self.locale, &context.locale]).unwrap_or("en-us").to_lowercase(),
            referer: first([&context.referer]).unwrap_or("test").into(),
            metadata: context.metadata.clone(),
            options: RunOptions { skip: Some(Skip { history: true, ..Skip::default() }), ..RunOptions::default() },
            ..Request::new(assistant, Vec::new())
        }
    }

    /// A saved run keeps the identity and options that it was recorded with.
    pub(super) fn case_request(&self, assistant: &str, case: &Case) -> Request {
        let base = match &case.fields.recording {
            Some(recorded) => Request { assistant: assistant.into(), ..recorded.request.clone() },
            None => {
                let mut options = case.fields.options.clone();
                options.connector = self.connector.clone().or(options.connector);
                options.skip.get_or_insert_default().history = true;
                Request { options, ..self.request(assistant, Some(case)) }
            }
        };
        Request { messages: case.messages.clone(), answers: case.answers(), decisions: case.decisions(), ..base }
    }

    pub(super) fn identity(&self, case: Option<&Case>) -> Identity {
        let given = &self.context.authorized;
        let (case_user, case_team) = case.map_or((&None, &None), |case| (&case.fields.user, &case.fields.team));
        let user = first([&Some(given.user_id.clone()), &self.user, case_user]).unwrap_or("test-user").to_owned();
        let team = first([&given.team_id, &self.team, case_team]).unwrap_or("test-team").to_owned();
        Identity {
            sub: given.sub.clone().or_else(|| Some(user.clone())),
            tenant_id: given.tenant_id.clone().or_else(|| Some(team.clone())),
            user_id: user,
            team_id: Some(team),
            ..given.clone()
        }
    }
}

fn first<const N: usize>(choices: [&Option<String>; N]) -> Option<&str> {
    choices.into_iter().flatten().map(String::as_str).find(|choice| !choice.is_empty())
}
