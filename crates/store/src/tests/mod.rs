//! One suite for both back ends. The Postgres half is ignored unless it is asked for:
//! `scripts/with-postgres cargo test -- --include-ignored`.

mod branches;
mod cost;
mod faults;
mod history;
mod lists;
mod memory;
mod recall;

use futures::FutureExt;
use serde_json::{Value, json};
use yao_types::{Identity, Object, Role, Row};

use crate::sql::Dialect;
use crate::{ChatCommit, Store};

/// Makes two tests of each `async fn(&Place)`.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        $(mod $test {
            #[tokio::test]
            async fn sqlite() {
                super::$test(&crate::tests::Place::sqlite()).await;
            }

            #[tokio::test]
            #[ignore = "needs Postgres"]
            async fn postgres() {
                crate::tests::on_postgres(super::$test).await;
            }
        })*
    };
}
use on_both;

/// Where an empty store is. Opening it twice stands for two servers.
struct Place {
    location: String,
    _folder: Option<tempfile::TempDir>,
}

impl Place {
    fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { location: folder.path().join("new/store.db").display().to_string(), _folder: Some(folder) }
    }

    async fn open(&self) -> Store {
        Store::open(&self.location).await.unwrap()
    }

    /// Makes a store of version 1, and runs `script` in it.
    async fn write_as_first_release(&self, script: &str) {
        let first = crate::schema::MIGRATIONS[0];
        if self.location.contains("://") {
            let version =
                "CREATE TABLE schema_version (version BIGINT NOT NULL); INSERT INTO schema_version VALUES (1)";
            let all = format!("{}; {version}; {script}", Dialect::Postgres.schema(first));
            return crate::postgres::administer(&self.location, &all).await;
        }
        std::fs::create_dir_all(std::path::Path::new(&self.location).parent().unwrap()).unwrap();
        let all = format!("{}; PRAGMA user_version = 1; {script}", Dialect::Sqlite.schema(first));
        rusqlite::Connection::open(&self.location).unwrap().execute_batch(&all).unwrap();
    }
}

async fn on_postgres(test: impl AsyncFnOnce(&Place)) {
    let url = std::env::var("POSTGRES_URL").expect("POSTGRES_URL is not set; run this under scripts/with-postgres");
    let database = format!("yao_test_{}", uuid::Uuid::new_v4().simple());
    let mut location = url::Url::parse(&url).unwrap();
    location.set_path(&database);

    crate::postgres::administer(&url, &format!("CREATE DATABASE {database} TEMPLATE template0")).await;
    let place = Place { location: location.into(), _folder: None };
    let outcome = std::panic::AssertUnwindSafe(test(&place)).catch_unwind().await;
    crate::postgres::administer(&url, &format!("DROP DATABASE {database} WITH (FORCE)")).await;
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

fn object(value: Value) -> Object {
    serde_json::from_value(value).unwrap()
}

fn chat_commit(owner: &str, chat_id: &str, texts: &[&str]) -> ChatCommit {
    let row = |text: &&str| Row {
        role: Role::Assistant,
        kind: "text".into(),
        props: object(json!({ "content": text })),
        replayed: true,
        ..Row::default()
    };
    ChatCommit {
        chat_id: chat_id.into(),
        owner: Identity { user_id: owner.into(), ..Identity::default() },
        request_id: uuid::Uuid::new_v4().to_string(),
        rows: texts.iter().map(row).collect(),
        ..ChatCommit::default()
    }
}

async fn window(store: &Store, owner: &str, chat_id: &str, size: usize) -> Vec<String> {
    let rows = store.window(owner, chat_id, size).await.unwrap().rows;
    rows.iter().map(|past| past.row.props["content"].as_str().unwrap().to_owned()).collect()
}

/// Text that no index could hold as it is, with the characters that need escaping.
fn awkward_text() -> String {
    (0..400).map(|_| format!("{}\0\u{1}0'?1%", uuid::Uuid::new_v4())).collect()
}
