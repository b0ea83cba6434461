//! What a script reads from outside may be on its way to a tool's result, so the tape gets it as `redact` leaves that.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use yao_journal::{CallPath, EffectKey};
use yao_redact::Redactor;
use yao_types::Result;

use crate::run::Run;

/// The script gets the answer as it is.
pub async fn taped<T: Serialize + DeserializeOwned + Send>(
    run: &Run,
    key: impl FnOnce() -> EffectKey + Send,
    live: impl Future<Output = Result<T>> + Send,
) -> Result<T> {
    adapted(run, key, live, |recorded| recorded).await
}

/// See [`CallPath::adapted_effect`].
pub async fn adapted<T: Serialize + DeserializeOwned + Send>(
    run: &Run,
    key: impl FnOnce() -> EffectKey + Send,
    live: impl Future<Output = Result<T>> + Send,
    adapt: impl FnOnce(Option<T>) -> Option<T> + Send,
) -> Result<T> {
    let (path, mut whole) = (&run.site.path, None);
    let redacting = async {
        let answer = live.await?;
        match redacted(path, &run.redaction.tools, &answer) {
            Some(redacted) => {
                whole = Some(answer);
                Ok(redacted)
            }
            None => Ok(answer),
        }
    };
    let taped = path.adapted_effect(key, redacting, adapt).await?;
    Ok(whole.unwrap_or(taped))
}

/// `None` if no rule matches, or if one matches a status or the like, which is no text of the answer.
pub fn redacted<T: Serialize + DeserializeOwned>(path: &CallPath, rules: &Redactor, answer: &T) -> Option<T> {
    let mut copy = (path.is_recorded() && rules.has_rules()).then(|| json!(answer))?;
    let redacted =
        (rules.value(&mut copy) | rules.bytes_in_value(&mut copy)).then(|| serde_json::from_value(copy).ok())??;
    path.recorder().inspect(|recorder| recorder.note_redacted_answer());
    Some(redacted)
}
