//! Puts the messages of one model call together.

use yao_types::{Content, Message, Result, Role};

use crate::hooks::Hook;
use crate::prompt::Prompt;
use crate::services::Services;
use crate::state::LoopState;

/// The prompts after `beforePrompt`, the tools' samples and the search results, then the conversation.
pub async fn make_prompt(state: &mut LoopState, with: &Services<'_>) -> Result<Prompt> {
    let plan = &*state.plan;
    let mut own_prompts = state.turn.prompts.as_ref().unwrap_or(&plan.own_prompts).clone();
    let kept_by_class = match with.class {
        Some(class) => {
            let (prompt, messages) = class.prepare(with.site, &plan.conversation).await?;
            own_prompts.push(Message::system(prompt));
            Some(messages)
        }
        None => None,
    };
    // Saved, so that a model call that is cut off can be made again without the hook.
    if with.hooks.has(Hook::BeforePrompt) && state.turn.prompts.is_none() {
        with.hooks.before_prompt(with.site, &mut own_prompts).await?;
        state.turn.prompts = Some(own_prompts.clone());
        with.host.save(state).await?;
    }

    let conversation = kept_by_class.as_deref().unwrap_or(&plan.conversation);
    let said = conversation.len() + state.added.len();
    let mut messages =
        [&plan.global_prompts, &own_prompts, with.toolbox.samples.as_slice(), conversation, &state.added].concat();
    if let Some(references) = &plan.references {
        messages.insert(messages.iter().take_while(|message| message.role.instructs()).count(), references.clone());
    }
    // Providers take a last message of the assistant's as text to continue, or refuse it.
    if let Some(last) = messages.last_mut().filter(|last| with.class.is_some() && last.role == Role::Assistant) {
        *last = Message::user(format!("[The previous step's answer]\n{}", last.text()));
    }
    if messages.iter().any(|message| matches!(message.content, Some(Content::Parts(_)))) {
        with.host.convert_content(&mut messages, plan).await?;
    }
    Ok(Prompt { conversation: messages.len() - said, messages })
}
