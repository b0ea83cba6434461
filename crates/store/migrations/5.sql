-- OpenAI's responses. The first of a run is its kept run.

-- 1 while no request has named the chat. It then goes with the last of its kept runs.
ALTER TABLE chats ADD COLUMN implied BIGINT NOT NULL DEFAULT 0;
-- How many events its run had at the last pause before the decision.
ALTER TABLE approvals ADD COLUMN rest_from BIGINT;

-- A response that is the rest of a run, after some approvals.
CREATE TABLE later_responses (
    id {text} PRIMARY KEY,
    run {text} NOT NULL REFERENCES kept_runs ON DELETE CASCADE,
    body {text} NOT NULL
);
CREATE INDEX later_responses_by_run ON later_responses (run);
