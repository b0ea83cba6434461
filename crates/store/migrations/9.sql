-- Indexes for what is open, so that finding it costs nothing for all that is stored beside it.

CREATE INDEX kept_runs_unended ON kept_runs (owner, chat_key, status) WHERE status IN ('in_progress', 'waiting');

CREATE INDEX approvals_in_turn ON approvals (position) WHERE status = 'waiting' AND scope <> '';
