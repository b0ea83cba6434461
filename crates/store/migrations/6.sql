-- Knowledge. An assistant's index is a row of `shelves`, and its passages are `entries`.

-- The digest of the files that the index is being brought to, or was last.
ALTER TABLE shelves ADD COLUMN target {text};

CREATE TABLE knowledge_files (
    shelf BIGINT NOT NULL REFERENCES shelves ON DELETE CASCADE,
    path_key {text} NOT NULL,
    body {text} NOT NULL,
    PRIMARY KEY (shelf, path_key)
);
