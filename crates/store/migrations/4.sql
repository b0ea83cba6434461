-- What requests have used, and how much of each quota is gone. Money is in billionths of a dollar.

-- One row for all that one user had of one assistant and one model in one minute.
CREATE TABLE usage_counts (
    owner {text} NOT NULL,
    starts_at BIGINT NOT NULL,
    -- Stands for the other columns that tell rows apart.
    rest_key {text} NOT NULL,
    -- Whose quotas it counts against, besides the owner's.
    team_key {text} NOT NULL,
    assistant_key {text} NOT NULL,
    user_id {text} NOT NULL,
    team_id {text},
    tenant_id {text},
    assistant_id {text} NOT NULL,
    connector {text},
    model {text},
    requests BIGINT NOT NULL,
    model_calls BIGINT NOT NULL,
    unpriced_calls BIGINT NOT NULL,
    prompt_tokens BIGINT NOT NULL,
    completion_tokens BIGINT NOT NULL,
    total_tokens BIGINT NOT NULL,
    cached_tokens BIGINT NOT NULL,
    reasoning_tokens BIGINT NOT NULL,
    nanodollars BIGINT NOT NULL,
    PRIMARY KEY (owner, starts_at, rest_key)
);
CREATE INDEX usage_counts_by_time ON usage_counts (starts_at);
CREATE INDEX usage_counts_by_team ON usage_counts (team_key, starts_at);

CREATE TABLE quota_counts (
    per {text} NOT NULL,
    subject {text} NOT NULL,
    starts_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    requests BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    nanodollars BIGINT NOT NULL,
    PRIMARY KEY (per, subject, starts_at, ends_at)
);
CREATE INDEX quota_counts_by_end ON quota_counts (ends_at);
