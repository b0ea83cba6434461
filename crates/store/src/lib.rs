//! Chats, memory and recorded runs in SQLite or Postgres.
