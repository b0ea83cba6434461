//! `$SYS`, `$ENV` and `$CTX` in a prompt. The text is cut up once, at load, and a value is never searched for more.

use std::sync::{Arc, LazyLock};

use chrono::{DateTime, Local};
use regex::Regex;
use yao_types::did_you_mean;

use crate::Env;
use crate::env::{pattern, unset};

/// What a prompt's variables stand for in one run.
pub trait Variables {
    fn now(&self) -> DateTime<Local>;
    /// The value of `$CTX.<name>`.
    fn context(&self, name: &str) -> Option<String>;
}

/// The names in `$SYS` that tell the time, with their formats.
const CLOCK: [(&str, &str); 11] = [
    ("DATE", "%Y-%m-%d"),
    ("TIME", "%H:%M:%S"),
    ("DATETIME", "%Y-%m-%d %H:%M:%S"),
    ("YEAR", "%Y"),
    ("MONTH", "%m"),
    ("DAY", "%d"),
    ("HOUR", "%H"),
    ("MINUTE", "%M"),
    ("SECOND", "%S"),
    ("WEEKDAY", "%A"),
    ("UNIX", "%s"),
];

#[derive(Debug, Clone)]
pub struct Template(Vec<Piece>);

#[derive(Debug, Clone)]
enum Piece {
    Text(Arc<str>),
    Clock(&'static str),
    Context(String),
}

impl Template {
    /// `warn` gets each variable that stands for nothing, as written, and a message.
    pub fn parse(text: &str, env: &Env, warn: &mut dyn FnMut(&str, String)) -> Self {
        let mut builder = Builder::default();
        builder.scan(text, Some(env), warn);
        builder.flush();
        Self(builder.pieces)
    }

    pub fn render(&self, variables: &dyn Variables) -> Arc<str> {
        if let [Piece::Text(text)] = &self.0[..] {
            return text.clone();
        }
        let (mut text, mut now) = (String::new(), None);
        for piece in &self.0 {
            match piece {
                Piece::Text(fixed) => text.push_str(fixed),
                Piece::Clock(format) => text += &now.get_or_insert_with(|| variables.now()).format(format).to_string(),
                Piece::Context(name) => text.extend(variables.context(name)),
            }
        }
        text.into()
    }
}

#[derive(Default)]
struct Builder {
    pieces: Vec<Piece>,
    text: String,
}

impl Builder {
    /// With no `env`, `text` is a variable's value. As in Yao, only `$CTX` counts there.
    fn scan(&mut self, text: &str, env: Option<&Env>, warn: &mut dyn FnMut(&str, String)) {
        static VARIABLE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\$(?:SYS\.[A-Z_]+|(?:ENV|CTX)\.[A-Za-z_][A-Za-z0-9_]*)"));
        if !text.contains('$') {
            return self.text.push_str(text);
        }
        let mut end = 0;
        for found in VARIABLE.find_iter(text) {
            self.text.push_str(&text[end..found.start()]);
            end = found.end();
            let written = found.as_str();
            match (written.split_at("$SYS.".len()), env) {
                (("$CTX.", name), _) => self.push(Piece::Context(name.to_owned())),
                (_, None) => self.text.push_str(written),
                (("$ENV.", name), Some(env)) => match env.get(name) {
                    Some(value) => self.scan(value, None, warn),
                    None => warn(written, unset(name)),
                },
                ((_, "TIMEZONE"), Some(env)) => self.text.push_str(&time_zone(env)),
                ((_, name), Some(_)) => match CLOCK.iter().find(|(known, _)| *known == name) {
                    Some((_, format)) => self.push(Piece::Clock(format)),
                    None => {
                        let known = CLOCK.iter().map(|(known, _)| *known).chain(["TIMEZONE"]);
                        warn(
                            written,
                            format!("{written} is unknown, and stays as written{}", did_you_mean(name, known)),
                        );
                        self.text.push_str(written);
                    }
                },
            }
        }
        self.text.push_str(&text[end..]);
    }

    fn push(&mut self, piece: Piece) {
        self.flush();
        self.pieces.push(piece);
    }

    fn flush(&mut self) {
        if !self.text.is_empty() {
            self.pieces.push(Piece::Text(std::mem::take(&mut self.text).into()));
        }
    }
}

/// The zone that the clock follows: the process's `TZ`, which `.env` cannot change, or else the system's.
fn time_zone(env: &Env) -> String {
    let chosen = env
        .filled("TZ")
        .filter(|_| std::env::var_os("TZ").is_some())
        .map(|zone| zone.trim_start_matches(':').to_owned());
    chosen.or_else(|| iana_time_zone::get_timezone().ok()).unwrap_or_else(|| Local::now().format("UTC%:z").to_string())
}

#[cfg(test)]
mod tests {
    use chrono::TimeZone;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Gives `$CTX.who` whatever a client sent.
    struct Request(String);

    impl Variables for Request {
        fn now(&self) -> DateTime<Local> {
            Local.with_ymd_and_hms(2031, 3, 9, 14, 5, 7).unwrap()
        }

        fn context(&self, name: &str) -> Option<String> {
            (name == "who").then(|| self.0.clone())
        }
    }

    fn render(text: &str, who: &str) -> String {
        let real = [("KEY", "k $SYS.YEAR $ENV.KEY"), ("GREETING", "hi $CTX.who")];
        let env = Env::parse("", real.map(|(name, value)| (name.into(), value.into())).into(), &mut Vec::new());
        Template::parse(text, &env, &mut |_, _| ()).render(&Request(who.into())).to_string()
    }

    /// A variable as written, and what it gives; `@` stands for the client's value.
    const VARIABLES: [(&str, &str); 11] = [
        ("$SYS.DATE", "2031-03-09"),
        ("$SYS.DATETIME", "2031-03-09 14:05:07"),
        ("$SYS.WEEKDAY", "Sunday"),
        ("$SYS.DATES", "$SYS.DATES"),
        ("$ENV.KEY", "k $SYS.YEAR $ENV.KEY"),
        ("$ENV.GREETING", "hi @"),
        ("$ENV.UNSET", ""),
        ("$ENV.9", "$ENV.9"),
        ("$CTX.who", "@"),
        ("$CTX.WHO", ""),
        ("$ctx.who", "$ctx.who"),
    ];

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn each_variable_is_replaced_once_and_all_else_is_kept(
            parts in prop::collection::vec((prop::sample::select(&VARIABLES[..]), "([ .$é\n{%][a-z .$日{}%]{0,6})?"), 0..8),
            who in r"(\$ENV\.KEY|\$SYS\.DATE|\$CTX\.who|\$1|[a-z日 ]){0,4}",
        ) {
            let text: String = parts.iter().map(|((written, _), after)| format!("{written}{after}")).collect();
            let expected: String = parts.iter().map(|((_, value), after)| value.replace('@', &who) + after).collect();
            prop_assert_eq!(render(&text, &who), expected);
        }

        #[test]
        fn text_with_no_variable_is_unchanged(text in r"(\PC|\$|\$SYS|\$ENV|\$CTX\. )*") {
            prop_assume!(!text.contains("$SYS.") && !text.contains("$ENV."));
            prop_assert_eq!(render(&text, "x"), text);
        }
    }
}
