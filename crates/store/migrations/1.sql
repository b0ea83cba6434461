-- Times are Unix milliseconds. The placeholders in braces are filled in by src/sql/dialect.rs.
-- `owner` and the columns named `key` or `…_key` hold a digest in place of very long text.

CREATE TABLE chats (
    id {primary serial},
    key {text} NOT NULL UNIQUE,
    owner {text} NOT NULL,
    chat_id {text} NOT NULL,
    team_id {text},
    tenant_id {text},
    assistant_id {text} NOT NULL,
    title {text},
    folded_title {text},
    status {text} NOT NULL DEFAULT 'active',
    last_connector {text},
    last_mode {text},
    last_workspace {text},
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    last_message_at BIGINT NOT NULL,
    metadata {text} NOT NULL
);
-- No index holds a time, so a turn in an existing chat changes none of them.
CREATE INDEX chats_by_owner ON chats (owner);

CREATE TABLE messages (
    id {serial},
    chat BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    replayed BIGINT NOT NULL,
    request_id {text} NOT NULL,
    sequence BIGINT NOT NULL,
    message_id {text} NOT NULL,
    role {text} NOT NULL,
    type {text} NOT NULL,
    block_id {text},
    thread_id {text},
    assistant_id {text},
    connector {text},
    mode {text},
    created_at BIGINT NOT NULL,
    metadata {text},
    props {text} NOT NULL
);
CREATE UNIQUE INDEX messages_by_chat ON messages (chat, id);

CREATE TABLE citations (
    request_key {text} PRIMARY KEY,
    chat BIGINT NOT NULL REFERENCES chats ON DELETE CASCADE,
    body {text} NOT NULL
);
CREATE INDEX citations_by_chat ON citations (chat);

CREATE TABLE runs (
    position {primary serial},
    id {text} NOT NULL UNIQUE,
    owner {text} NOT NULL,
    chat_key {text} NOT NULL,
    user_id {text} NOT NULL,
    chat_id {text} NOT NULL,
    assistant_id {text} NOT NULL,
    status {text} NOT NULL,
    created_at BIGINT NOT NULL,
    duration_ms BIGINT NOT NULL,
    body {text} NOT NULL
);
CREATE INDEX runs_by_chat ON runs (owner, chat_key);

-- ctx.memory. `chat_key` is empty outside the chat scope.
CREATE TABLE memory (
    scope {text} NOT NULL,
    owner {text} NOT NULL,
    chat_key {text} NOT NULL,
    key {text} NOT NULL,
    name {text} NOT NULL,
    expires_at BIGINT,
    value {text} NOT NULL,
    PRIMARY KEY (scope, owner, chat_key, key)
);
CREATE INDEX memory_by_expiry ON memory (expires_at) WHERE expires_at IS NOT NULL;

-- this.memory. A shelf is one dataset of one assistant and owner; `owner` is empty for the shared memory.
CREATE TABLE shelves (
    id {primary serial},
    assistant_key {text} NOT NULL,
    owner {text} NOT NULL,
    dataset_key {text} NOT NULL,
    next_slot BIGINT NOT NULL DEFAULT 0,
    entries BIGINT NOT NULL DEFAULT 0,
    words BIGINT NOT NULL DEFAULT 0,
    dimensions BIGINT,
    UNIQUE (assistant_key, owner, dataset_key)
);

CREATE TABLE entries (
    shelf BIGINT NOT NULL REFERENCES shelves ON DELETE CASCADE,
    slot BIGINT NOT NULL,
    key {text} NOT NULL,
    id {text} NOT NULL,
    payload {text} NOT NULL,
    PRIMARY KEY (shelf, slot),
    UNIQUE (key, shelf)
);

CREATE TABLE postings (
    shelf BIGINT NOT NULL REFERENCES shelves ON DELETE CASCADE,
    term {text} NOT NULL,
    block BIGINT NOT NULL,
    packed {bytes} NOT NULL,
    PRIMARY KEY (shelf, term, block)
) {clustered};

-- Postgres only: an `append` on its way to the server that holds the run.
CREATE TABLE appends (
    id {text} PRIMARY KEY,
    created_at BIGINT NOT NULL,
    body {text} NOT NULL
);
