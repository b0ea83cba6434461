-- Branches. A chat that exists already is one branch, so no row has to change.

-- The row that this one follows: 0 for none, and NULL for the chat's row with the next lower id.
ALTER TABLE messages ADD COLUMN parent BIGINT;
-- 1 unless the row is on the current branch.
ALTER TABLE messages ADD COLUMN superseded BIGINT NOT NULL DEFAULT 0;
-- 1 if a hook or a model refused it.
ALTER TABLE messages ADD COLUMN refused BIGINT NOT NULL DEFAULT 0;

-- The row at which the history window begins, while that moves in steps.
ALTER TABLE chats ADD COLUMN window_start BIGINT NOT NULL DEFAULT 0;
