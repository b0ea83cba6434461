use futures::FutureExt;
use yao_types::{ErrorKind, Result};

use super::{Place, chat_commit, on_both, on_postgres, window};
use crate::postgres::administer;
use crate::{Entry, Recall, Space, Store, schema};

on_both!(migrations_go_forward_only);

async fn run(store: &Store, script: &'static str) -> Result<()> {
    store.write(move |sql| sql.script(script).boxed()).await
}

async fn refusal(location: &str) -> String {
    let error = Store::open(location).await.err().expect("the store opened");
    assert_eq!(error.kind, ErrorKind::Store);
    error.message
}

async fn migrations_go_forward_only(place: &Place) {
    let current = schema::MIGRATIONS.len();
    let later = [vec!["done already"; current], vec!["CREATE TABLE later (a {text})"]].concat();
    let failing = [later.clone(), vec!["not SQL"]].concat();
    let store = place.open().await;
    store.commit(chat_commit("ann", "chat", &["a"])).await.unwrap();

    assert!(store.write(|sql| async move { schema::apply(sql, &failing).await }.boxed()).await.is_err());
    assert!(run(&place.open().await, "DELETE FROM later").await.is_err());

    store.write(|sql| async move { schema::apply(sql, &later).await }.boxed()).await.unwrap();
    run(&store, "DELETE FROM later").await.unwrap();
    let newer = format!("newer release of yao-agent (schema version {}", current + 1);
    assert!(refusal(&place.location).await.contains(&newer));
    assert_eq!(window(&store, "ann", "chat", 9).await, ["a"]);
}

#[tokio::test]
async fn a_newer_or_foreign_file_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (newer, foreign) = (folder.path().join("newer.db"), folder.path().join("notes.txt"));
    rusqlite::Connection::open(&newer).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    std::fs::write(&foreign, "not a database, only some notes".repeat(9)).unwrap();

    for (path, cause) in [(newer, "newer release"), (foreign, "not a database")] {
        let before = std::fs::read(&path).unwrap();
        let message = refusal(path.to_str().unwrap()).await;
        assert!(message.contains(cause) && message.contains(path.to_str().unwrap()), "{message}");
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[tokio::test]
async fn a_lazy_store_creates_nothing_until_it_is_used() {
    let place = Place::sqlite();
    let store = Store::lazy(&place.location);
    assert!(!std::path::Path::new(&place.location).exists());
    store.commit(chat_commit("ann", "chat", &["a"])).await.unwrap();
    assert_eq!(window(&place.open().await, "ann", "chat", 9).await, ["a"]);
}

#[tokio::test]
async fn a_locked_file_fails_writes_until_it_is_free() {
    let place = Place::sqlite();
    place.open().await.commit(chat_commit("ann", "chat", &["a"])).await.unwrap();
    let other = rusqlite::Connection::open(&place.location).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();

    let store = place.open().await;
    assert!(store.commit(chat_commit("ann", "chat", &["lost"])).await.unwrap_err().message.contains("locked"));
    assert_eq!(window(&store, "ann", "chat", 9).await, ["a"]);
    drop(other);
    store.commit(chat_commit("ann", "chat", &["b"])).await.unwrap();
    assert_eq!(window(&store, "ann", "chat", 9).await, ["a", "b"]);
}

#[tokio::test]
async fn a_full_disk_fails_whole_commits_until_there_is_room() {
    let store = Store::open(":memory:").await.unwrap();
    let large = "x".repeat(100_000);
    run(&store, "PRAGMA max_page_count = 1").await.unwrap();
    assert!(
        store.commit(chat_commit("ann", "chat", &["lost", &large])).await.unwrap_err().message.contains("disk is full")
    );
    run(&store, "PRAGMA max_page_count = 10000").await.unwrap();
    store.commit(chat_commit("ann", "chat", &[&large])).await.unwrap();
    assert_eq!(window(&store, "ann", "chat", 9).await, [large]);
}

#[tokio::test]
async fn errors_never_show_the_password() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (url, cause) in [
        (format!("postgres://ann:hunter2@{closed}/db"), "cannot reach Postgres"),
        (format!("postgresql://{closed}/db?user=ann&password=hunter2"), "cannot reach Postgres"),
        (format!("postgres://ann:a@hunter2@{closed}/db"), "%40"),
        (format!("postgres://{closed}/db?user=ann&password=a@{closed}/hunter2"), "%40"),
        (format!("postgres://{closed}/db?user=ann@{closed}/&password=hunter2"), "%40"),
        (format!("postgres://ann:hunter2@{closed}/db?sslmode=maybe"), "sslmode"),
        (format!("postgres://ann:hunter2@{closed}/db?sslrootcert=/no/such.pem"), "/no/such.pem"),
        (format!("mysql://ann:hunter2@{closed}/db"), "not mysql://"),
    ] {
        let message = refusal(&url).await;
        assert!(message.contains(cause) && !message.contains("hunter2"), "{message}");
    }
}

#[tokio::test]
#[ignore = "needs Postgres and its certificate"]
async fn tls_checks_the_certificate_when_asked_to() {
    let certificate = std::env::var("POSTGRES_CERTIFICATE")
        .expect("POSTGRES_CERTIFICATE is not set; run this under scripts/with-postgres");
    on_postgres(async |place| {
        let with = |options: &str| format!("{}&{options}", place.location);
        for options in ["sslmode=require".into(), format!("sslmode=verify-full&sslrootcert={certificate}")] {
            let store = Store::open(&with(&options)).await.unwrap();
            let encrypted = "SELECT count(*) FROM pg_stat_ssl WHERE ssl AND pid = pg_backend_pid()";
            assert_eq!(store.read(|sql| sql.integer(encrypted, &[]).boxed()).await, Ok(1));
        }
        let message = refusal(&with("sslmode=verify-full")).await;
        assert!(message.contains("TLS"), "{message}");
    })
    .await;
}

#[tokio::test]
#[ignore = "needs Postgres and its certificate"]
async fn libpqs_options_take_effect() {
    let server = std::env::var("POSTGRES_CERTIFICATE").expect("run this under scripts/with-postgres");
    let client = server.replace("server.crt", "client");
    on_postgres(async |place| {
        let with = |options: &str| format!("{}&sslmode=require&{options}", place.location);
        let own = format!("sslcert={client}.crt&sslkey={client}.key");
        for (options, holds) in [
            (own.as_str(), "client_dn = '/CN=client'"),
            (&format!("{own}&sslcertmode=disable"), "client_dn IS NULL"),
            ("ssl_max_protocol_version=TLSv1.2", "version = 'TLSv1.2'"),
            ("ssl_min_protocol_version=TLSv1.3&sslnegotiation=direct&sslsni=0", "version = 'TLSv1.3'"),
            ("gssencmode=disable&client_encoding=LATIN1&keepalives_count=3&target_session_attrs=primary", "ssl"),
        ] {
            let store = Store::open(&with(options)).await.unwrap();
            let query = format!("SELECT count(*) FROM pg_stat_ssl WHERE {holds} AND pid = pg_backend_pid()").leak();
            let query: &'static str = query;
            assert_eq!(store.read(|sql| sql.integer(query, &[]).boxed()).await, Ok(1), "{options}");
        }

        // The certificate is for the address alone.
        let by_name = |options: String| with(&options).replace("127.0.0.1", "localhost");
        assert!(Store::open(&by_name(format!("sslmode=verify-ca&sslrootcert={server}"))).await.is_ok());
        for options in [
            format!("sslmode=verify-full&sslrootcert={server}"),
            format!("sslmode=verify-ca&sslrootcert={client}.crt"),
            format!("sslrootcert={client}.crt"),
        ] {
            let message = refusal(&by_name(options)).await;
            assert!(message.contains("certificate"), "{message}");
        }
    })
    .await;
}

#[tokio::test]
#[ignore = "needs Postgres"]
async fn without_pgvector_only_vectors_fail() {
    on_postgres(async |place| {
        // A type of that name stands in the extension's way, as its absence would.
        administer(&place.location, "CREATE TYPE vector AS ENUM ()").await;
        let (store, space) = (place.open().await, Space::default());
        let entry = Entry { text: "tea".into(), ..Entry::default() };
        store.remember(&space, vec![entry.clone()]).await.unwrap();

        let error = store.remember(&space, vec![Entry { vector: Some(vec![1.0]), ..entry }]).await.unwrap_err();
        assert!(error.message.contains("needs pgvector"), "{error}");
        let found = store.recall(&space, Recall { text: "tea".into(), limit: 1, ..Recall::default() }).await;
        assert_eq!(found.unwrap().len(), 1);
    })
    .await;
}
