-- The long lists of ctx.memory. One that is stored already moves here when it is next used as a list.

-- While a key has a row here, its `memory.value` is empty. That is no JSON, so a server of an earlier release that is
-- still running fails on it, and does not overwrite the list.
CREATE TABLE lists (
    id {primary serial},
    scope {text} NOT NULL,
    owner {text} NOT NULL,
    chat_key {text} NOT NULL,
    key {text} NOT NULL,
    -- Every item's position is at least `low` and less than `high`.
    low BIGINT NOT NULL DEFAULT 0,
    high BIGINT NOT NULL DEFAULT 0,
    items BIGINT NOT NULL DEFAULT 0,
    UNIQUE (scope, owner, chat_key, key),
    FOREIGN KEY (scope, owner, chat_key, key) REFERENCES memory ON DELETE CASCADE
);

-- An item keeps its position, so one that is removed from the middle leaves a gap.
CREATE TABLE list_items (
    list BIGINT NOT NULL REFERENCES lists ON DELETE CASCADE,
    position BIGINT NOT NULL,
    -- Of the list and the value together. No statement then has two indexes to choose from.
    digest {text} NOT NULL,
    value {text} NOT NULL,
    PRIMARY KEY (list, position)
);
CREATE INDEX list_items_by_digest ON list_items (digest);

-- How many items have a position from `start` to before `start + width`.
CREATE TABLE list_counts (
    list BIGINT NOT NULL REFERENCES lists ON DELETE CASCADE,
    width BIGINT NOT NULL,
    start BIGINT NOT NULL,
    items BIGINT NOT NULL,
    PRIMARY KEY (list, width, start)
) {clustered};
