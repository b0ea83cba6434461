-- The list of recorded runs.

-- The beginning of what the user asked. Empty for a run that an earlier release recorded.
ALTER TABLE runs ADD COLUMN preview {text} NOT NULL DEFAULT '';

CREATE INDEX runs_by_owner ON runs (owner, position);
