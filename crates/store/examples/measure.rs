//! Measures the store, and prints a Markdown table for each back end.
//!
//! ```sh
//! scripts/with-postgres cargo run --release -p yao-store --example measure [SCALE]
//! ```
//!
//! `SCALE` shrinks the large sizes: 0.01 is a quick trial. Postgres is measured if `$POSTGRES_URL` is set. Name an
//! empty database there, because what is written stays.

use std::time::{Duration, Instant};

use fastrand::Rng;
use futures::{StreamExt, TryStreamExt, stream};
use yao_store::{ChatCommit, Entry, Recall, Space, Store};
use yao_types::{Identity, Object, Result, Row};

const WINDOW: usize = 20;
const FEW_MESSAGES: usize = 1_000;
const MANY_MESSAGES: usize = 1_000_000;
const ENTRIES: usize = 100_000;
const TURNS: usize = 20_000;
const VOCABULARY: f64 = 20_000.0;
const DIMENSIONS: usize = 384;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scale: f64 = std::env::args().nth(1).map_or(Ok(1.0), |scale| scale.parse())?;
    let scaled = |size: usize| (size as f64 * scale) as usize;
    let folder = tempfile::tempdir()?;
    let sqlite = ("SQLite", folder.path().join("store.db").display().to_string());
    let postgres = std::env::var("POSTGRES_URL").ok().map(|url| ("Postgres", url));

    for (name, location) in std::iter::once(sqlite).chain(postgres) {
        let store = Store::open(&location).await?;
        println!("\n| {name} | median ms | p99 ms |\n|---|---|---|");
        windows(&store, scaled(MANY_MESSAGES)).await?;
        recalls(&store, scaled(ENTRIES)).await?;
        turns(&store, scaled(TURNS)).await?;
    }
    Ok(())
}

/// Half of the messages go to the chat that is read, and half to others, so that both the chat and the store grow.
async fn windows(store: &Store, many: usize) -> Result<()> {
    const ROWS: usize = 100;
    for (from, to) in [(0, FEW_MESSAGES), (FEW_MESSAGES, many)] {
        let chat = |number: usize| if number.is_multiple_of(2) { "long".into() } else { format!("other-{number}") };
        let commits = stream::iter(from / ROWS..to / ROWS).map(|number| store.commit(chat_commit(chat(number), ROWS)));
        commits.buffer_unordered(8).try_collect::<()>().await?;
        let label = format!("Window of {WINDOW}, with {to} messages stored");
        time(&label, 2_000, async || store.window("user", "long", WINDOW).await).await?;
    }
    Ok(())
}

async fn recalls(store: &Store, entries: usize) -> Result<()> {
    let (space, mut random) = (Space { assistant_id: "measure".into(), owner: None }, Rng::with_seed(1));
    for first in (0..entries).step_by(2_048) {
        let batch = (first..entries.min(first + 2_048)).map(|number| Entry {
            id: number.to_string(),
            text: sentence(&mut random, 15),
            dataset: "default".into(),
            payload: Object::new(),
            vector: Some(vector(&mut random)),
        });
        store.remember(&space, batch.collect()).await?;
    }

    let recall =
        async |text, vector| store.recall(&space, Recall { text, vector, limit: 5, ..Recall::default() }).await;
    let label = |what: &str| format!("Recall over {entries} entries: {what}");
    time(&label("six words, drawn as in the entries"), 200, async || recall(sentence(&mut random, 6), None).await)
        .await?;
    time(&label("the six commonest words"), 200, async || recall("w1 w2 w3 w4 w5 w6".into(), None).await).await?;
    let by_vector = label(&format!("a vector of {DIMENSIONS}"));
    time(&by_vector, 20, async || recall(String::new(), Some(vector(&mut random))).await).await
}

/// What a request with a chat id asks of the store, from 32 clients at once.
async fn turns(store: &Store, count: usize) -> Result<()> {
    let started = Instant::now();
    let pairs = stream::iter(0..count).map(async |number| {
        let chat_id = format!("client-{}", number % 1_000);
        store.window("user", &chat_id, WINDOW).await?;
        store.commit(chat_commit(chat_id, 2)).await
    });
    pairs.buffer_unordered(32).try_collect::<()>().await?;
    println!(
        "\n{:.0} turns a second, each a window and a durable commit",
        count as f64 / started.elapsed().as_secs_f64()
    );
    Ok(())
}

async fn time<T>(label: &str, repeats: usize, mut work: impl AsyncFnMut() -> Result<T>) -> Result<()> {
    let mut times = Vec::new();
    for _ in 0..repeats {
        let started = Instant::now();
        work().await?;
        times.push(started.elapsed());
    }
    times.sort_unstable();
    let percentile = |percent: usize| times.get(repeats * percent / 100).map_or(0.0, Duration::as_secs_f64) * 1000.0;
    println!("| {label} | {:.3} | {:.3} |", percentile(50), percentile(99));
    Ok(())
}

fn chat_commit(chat_id: String, rows: usize) -> ChatCommit {
    let props = Object::from_iter([("content".into(), "A message of an ordinary length. ".repeat(4).into())]);
    ChatCommit {
        chat_id,
        owner: Identity { user_id: "user".into(), ..Identity::default() },
        request_id: uuid::Uuid::new_v4().to_string(),
        rows: vec![Row { kind: "text".into(), props, replayed: true, ..Row::default() }; rows],
        ..ChatCommit::default()
    }
}

/// Words follow Zipf's law, as in real text: `w1` is in about two thirds of the entries.
fn sentence(random: &mut Rng, words: usize) -> String {
    (0..words).map(|_| format!("w{} ", VOCABULARY.powf(random.f64()) as u32)).collect()
}

fn vector(random: &mut Rng) -> Vec<f32> {
    (0..DIMENSIONS).map(|_| random.f32() - 0.5).collect()
}
