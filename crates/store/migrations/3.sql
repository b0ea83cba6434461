-- Runs that are in the background or have paused, and approvals.

-- 1 if the row's run added it after a pause.
ALTER TABLE messages ADD COLUMN late BIGINT NOT NULL DEFAULT 0;

CREATE TABLE kept_runs (
    id {text} PRIMARY KEY,
    owner {text} NOT NULL,
    chat_key {text} NOT NULL,
    status {text} NOT NULL,
    -- The token of the server that runs it. Only a write that names this is taken.
    lease {text},
    -- When its lease lapses, its first approval expires or, once it has ended, it is deleted.
    due_at BIGINT NOT NULL,
    -- 1 while it counts against `limits.waiting_runs`.
    waits BIGINT NOT NULL DEFAULT 0,
    lapsed_leases BIGINT NOT NULL DEFAULT 0,
    -- How many events it has, and how many it had at its last pause.
    events BIGINT NOT NULL DEFAULT 0,
    paused_at BIGINT NOT NULL DEFAULT 0,
    -- Why no other server may go on from its checkpoint.
    obstacle {text},
    tally {text},
    head {text} NOT NULL
);
CREATE INDEX kept_runs_by_due ON kept_runs (due_at);
CREATE INDEX kept_runs_by_chat ON kept_runs (owner, chat_key);
CREATE INDEX kept_runs_waiting ON kept_runs (owner) WHERE waits = 1;

-- The events of one write. `reach` is how many the run has with them.
CREATE TABLE run_events (
    run {text} NOT NULL REFERENCES kept_runs ON DELETE CASCADE,
    reach BIGINT NOT NULL,
    body {text} NOT NULL,
    PRIMARY KEY (run, reach)
);

-- Part 0 is large and seldom changes. Part 1 changes with every step.
CREATE TABLE checkpoints (
    run {text} NOT NULL REFERENCES kept_runs ON DELETE CASCADE,
    part BIGINT NOT NULL,
    body {text} NOT NULL,
    PRIMARY KEY (run, part)
);

-- An approval outlasts its run, as the record of who decided.
CREATE TABLE approvals (
    position {primary serial},
    id {text} NOT NULL UNIQUE,
    run {text} NOT NULL,
    owner {text} NOT NULL,
    chat_key {text} NOT NULL,
    tenant_id {text},
    root_id {text} NOT NULL,
    assistant_id {text} NOT NULL,
    -- Both are empty if the owner decides.
    scope {text} NOT NULL,
    scope_key {text} NOT NULL,
    status {text} NOT NULL,
    in_memory BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    body {text} NOT NULL,
    decided {text}
);
CREATE INDEX approvals_by_run ON approvals (run);
CREATE INDEX approvals_by_chat ON approvals (owner, chat_key);
CREATE INDEX approvals_by_age ON approvals (created_at);
CREATE INDEX approvals_waiting ON approvals (scope_key, owner) WHERE status = 'waiting';

-- A decision on its way to the server in whose memory the run waits.
CREATE TABLE sent_decisions (
    id {text} PRIMARY KEY,
    run {text} NOT NULL REFERENCES kept_runs ON DELETE CASCADE,
    answer {text},
    body {text} NOT NULL
);
CREATE INDEX sent_decisions_by_run ON sent_decisions (run);
