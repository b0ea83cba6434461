//! Whether an assertion holds, and if not, what was expected and what was found.

use serde_json::{Value, json};
use yao_engine::Request;
use yao_types::{Error, Message, Result, RunOptions};

use super::{Assertion, Check};
use crate::as_text;
use crate::testing::compare::{at_path, includes, json_in, same, type_name};
use crate::testing::execute::Harness;
use crate::testing::observed::{Observed, Subject};

const LONGEST_SHOWN: usize = 600;

/// Reads as "expected `about` [not] to `wanted`, but `found`".
struct Verdict {
    holds: bool,
    about: String,
    wanted: String,
    found: String,
}

impl Assertion {
    /// Why it does not hold, or `None` if it does. An `Err` means that it could not be judged.
    pub async fn failure(&self, run: &Observed, input: &Value, harness: &Harness<'_>) -> Result<Option<String>> {
        let Verdict { holds, about, wanted, found } = self.verdict(run, input, harness).await?;
        let not = if self.negate { "not " } else { "" };
        let explanation =
            || self.message.clone().unwrap_or_else(|| format!("expected {about} {not}to {wanted}, but {found}"));
        Ok((holds == self.negate).then(explanation))
    }

    async fn verdict(&self, run: &Observed, input: &Value, harness: &Harness<'_>) -> Result<Verdict> {
        let actual = run.get(self.on);
        let about = match self.on {
            Subject::Output => "the output",
            Subject::Text => "the text",
            Subject::Next => "Next's data",
            Subject::Error => "the error",
        };
        let plain =
            |holds, wanted| Verdict { holds, about: about.into(), wanted, found: format!("got {}", shown(&actual)) };
        Ok(match &self.check {
            Check::Equals(value) => {
                let [got, wanted] = shown_where_they_differ([&actual, value]);
                Verdict { found: format!("got {got}"), ..plain(same(&actual, value), format!("equal {wanted}")) }
            }
            Check::Contains(part) => {
                plain(searchable(&actual).contains(part), format!("contain {}", shown(&json!(part))))
            }
            Check::Matches(pattern) => plain(pattern.is_match(&searchable(&actual)), format!("match /{pattern}/")),
            Check::Type(name) => plain(type_name(&actual) == name, format!("have the type {name}")),
            Check::JsonPath { path, value } => json_path(&actual, path, value),
            Check::ToolCalled { names, arguments } => tool_called(run, names, arguments.as_ref()),
            Check::ToolResult { tool, result } => tool_result(run, tool, result.as_ref())?,
            Check::Script { process, value } => {
                let answer = harness.process(process, vec![actual.clone(), input.clone(), value.clone()]).await?;
                let holds = answer == true || answer["pass"] == true;
                let found = format!("it said {}", shown(answer.get("message").unwrap_or(&answer)));
                Verdict { found, ..plain(holds, format!("satisfy {process}")) }
            }
            Check::Agent { assistant, criteria, options } => {
                let question = json!({ "output": actual, "input": input, "criteria": criteria });
                let (holds, reason) = judge(harness, assistant, question, options).await?;
                Verdict {
                    found: format!("{assistant} said {}", shown(&reason)),
                    ..plain(holds, format!("meet {criteria}"))
                }
            }
        })
    }
}

fn json_path(actual: &Value, path: &str, wanted: &Value) -> Verdict {
    let document = json_in(actual);
    let value = at_path(&document, path);
    let listed = wanted.as_array().filter(|_| !value.is_array());
    let holds = same(value, wanted) || listed.is_some_and(|choices| choices.iter().any(|choice| same(value, choice)));
    let wanted = format!("{} {}", if listed.is_some() { "be one of" } else { "equal" }, shown(wanted));
    let found =
        if value.is_null() { format!("it is not in {}", shown(&document)) } else { format!("got {}", shown(value)) };
    Verdict { holds, about: path.into(), wanted, found }
}

fn tool_called(run: &Observed, names: &[String], arguments: Option<&Value>) -> Verdict {
    let calls = run.calls();
    let has_arguments = |text: &str| {
        let given: Value = serde_json::from_str(text).unwrap_or_default();
        let mut wanted = arguments.and_then(Value::as_object).into_iter().flatten();
        wanted.all(|(key, value)| given.get(key).is_some_and(|given| same(given, value)))
    };
    let holds =
        calls.iter().any(|call| names.iter().any(|name| call.name.contains(name)) && has_arguments(call.arguments));
    let made: Vec<_> = calls.iter().map(|call| format!("{}({})", call.name, call.arguments)).collect();
    Verdict {
        holds,
        about: names.join(" or "),
        wanted: arguments.map_or("be called".into(), |arguments| format!("be called with {arguments}")),
        found: if made.is_empty() {
            "no tool was called".into()
        } else {
            format!("the calls were {}", made.join(", "))
        },
    }
}

fn tool_result(run: &Observed, tool: &str, wanted: Option<&Value>) -> Result<Verdict> {
    let first = run.calls().into_iter().find(|call| call.name.contains(tool)).and_then(|call| call.result);
    let (holds, found) = match first.map(|call| (&call.error, &call.result)) {
        None => (false, "it did not run".into()),
        Some((Some(error), _)) => (false, format!("it failed: {error}")),
        Some((None, result)) => {
            let holds = wanted.map_or(Ok(true), |wanted| includes(result, wanted));
            (holds.map_err(|error| Error::bad_request(error.to_string()))?, format!("it gave {}", shown(result)))
        }
    };
    let wanted = wanted.map_or("succeed".into(), |wanted| format!("give {}", shown(wanted)));
    Ok(Verdict { holds, about: tool.into(), wanted, found })
}

/// Asks an assistant for its verdict and its reason.
async fn judge(
    harness: &Harness<'_>,
    assistant: &str,
    mut question: Value,
    options: &RunOptions,
) -> Result<(bool, Value)> {
    for (key, value) in options.metadata.iter().flatten() {
        question[key] = value.clone();
    }
    let mut request =
        Request { assistant: assistant.into(), ..harness.request(vec![Message::user(question.to_string())]) };
    request.options.connector.clone_from(&options.connector);
    let run = Observed::from(crate::record(harness.engine, request).await?);
    if let Some(error) = run.error {
        return Err(error.within(format_args!("the judge {assistant}")));
    }
    let output = run.get(Subject::Output);
    let answer = json_in(&output);
    let no_verdict =
        || Error::hook(format!("the judge {assistant} must answer {{\"passed\": …}}, but said {}", shown(&output)));
    Ok((answer["passed"].as_bool().ok_or_else(no_verdict)?, answer.get("reason").unwrap_or(&answer).clone()))
}

/// No output has no text; it must not contain "null".
fn searchable(value: &Value) -> std::borrow::Cow<'_, str> {
    if value.is_null() { "".into() } else { as_text(value) }
}

fn shown(value: &Value) -> String {
    excerpt(&value.to_string(), 0)
}

/// Two long values that begin alike would otherwise be shown as the same.
fn shown_where_they_differ(values: [&Value; 2]) -> [String; 2] {
    let texts = values.map(Value::to_string);
    let alike = texts[0].chars().zip(texts[1].chars()).take_while(|(left, right)| left == right).count();
    texts.map(|text| excerpt(&text, alike.saturating_sub(LONGEST_SHOWN / 2)))
}

fn excerpt(text: &str, skipped: usize) -> String {
    let mut rest = text.chars().skip(skipped);
    let middle: String = rest.by_ref().take(LONGEST_SHOWN).collect();
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    format!("{}{middle}{}", ellipsis(skipped > 0), ellipsis(rest.next().is_some()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_difference_is_shown() {
        let long = |word: &str| json!(format!("{0}{word}{0}", "é".repeat(1000)));
        let [old, new] = shown_where_they_differ([&long("green"), &long("black")]);
        assert!(old.contains("green") && new.contains("black"));
        assert!(old.starts_with('…') && old.ends_with('…'));
    }
}
