-- What the user gave us.

CREATE TABLE library (
    graph_version INTEGER NOT NULL
);
INSERT INTO library VALUES (0);

CREATE TABLE sources (            -- each path given to `add`, with its options as JSON
    path TEXT PRIMARY KEY,
    options BLOB NOT NULL
);

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    format TEXT NOT NULL,
    attached INTEGER NOT NULL,    -- true for a PDF that is here only because an entry names it
    reader_version INTEGER,       -- these three are null until the file has been read to its end
    stamp TEXT,                   -- sizes and times of change
    digest TEXT                   -- hash of the content
);
CREATE INDEX files_by_digest ON files (digest);

CREATE TABLE records (            -- one per entry of a file
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL REFERENCES files,
    entry TEXT NOT NULL,          -- finds the same entry when the file is read again
    digest TEXT NOT NULL,
    sentence_count INTEGER NOT NULL,
    reference_count INTEGER NOT NULL,
    paper INTEGER,                -- derived
    head BLOB NOT NULL,           -- the Paper as JSON, less what `bodies` holds
    UNIQUE (file, entry)
);
CREATE INDEX records_by_paper ON records (paper);

CREATE TABLE bodies (             -- sections, references and citations as JSON
    record INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE,
    body BLOB NOT NULL
);

CREATE TABLE attachments (
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    declared TEXT NOT NULL,
    path TEXT,                    -- where it was found
    PRIMARY KEY (record, declared)
);

CREATE TABLE names (              -- ids and aliases, oldest first
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    record INTEGER REFERENCES records ON DELETE SET NULL,
    origin INTEGER NOT NULL       -- 0 chosen by a correction, 1 a source's key, 2 a source's alias, 3 generated
);
CREATE INDEX names_by_record ON names (record);

CREATE TABLE corrections (        -- keyed by entry, not by record, so that they outlive a removal and a re-import
    file INTEGER NOT NULL REFERENCES files,
    entry TEXT NOT NULL,
    field TEXT NOT NULL,          -- a field of Paper, "work" (same value: same paper), "catalogue" or "removed"
    value BLOB NOT NULL,          -- JSON
    PRIMARY KEY (file, entry, field)
);

CREATE TABLE lookups (            -- answers of an outside catalogue, by request
    request TEXT PRIMARY KEY,
    answer BLOB NOT NULL
);

-- Derived from the above, in the same transaction.

CREATE TABLE papers (
    id INTEGER PRIMARY KEY,       -- its oldest record
    name TEXT NOT NULL,
    body INTEGER,                 -- the record that gives its text
    bibliography INTEGER,         -- the record that gives its references
    head BLOB NOT NULL
);
CREATE INDEX papers_by_bibliography ON papers (bibliography) WHERE bibliography IS NOT NULL;

CREATE TABLE record_keys (        -- hashes under which possible matches are looked up
    key INTEGER NOT NULL,
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (key, record)
) WITHOUT ROWID;
CREATE INDEX record_keys_by_record ON record_keys (record);

CREATE TABLE refs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    position INTEGER NOT NULL,
    target INTEGER,               -- the record that it resolves to
    outside INTEGER,              -- or the outside work
    head BLOB NOT NULL
);
CREATE INDEX refs_by_record ON refs (record);
CREATE INDEX refs_by_target ON refs (target) WHERE target IS NOT NULL;
CREATE INDEX refs_by_outside ON refs (outside) WHERE outside IS NOT NULL;

CREATE TABLE ref_keys (
    key INTEGER NOT NULL,
    ref INTEGER NOT NULL REFERENCES refs ON DELETE CASCADE,
    PRIMARY KEY (key, ref)
) WITHOUT ROWID;
CREATE INDEX ref_keys_by_ref ON ref_keys (ref);

CREATE TABLE citances (           -- the sentences that cite a reference
    ref INTEGER NOT NULL REFERENCES refs ON DELETE CASCADE,
    page INTEGER,
    text TEXT NOT NULL,
    context TEXT NOT NULL         -- the words around the marker that describe the cited work
);
CREATE INDEX citances_by_ref ON citances (ref);

CREATE TABLE outside (            -- cited works that the library lacks
    id INTEGER PRIMARY KEY,       -- its oldest reference, negated, so that it is no paper's number
    head BLOB NOT NULL
);

CREATE TABLE revisions (          -- every state that the graph has had, so that a cache from another history shows
    id INTEGER PRIMARY KEY        -- the time in nanoseconds
);

CREATE TABLE changes (            -- when each paper, or what cites it, last changed; deleted papers stay
    paper INTEGER PRIMARY KEY,    -- negative for an outside work
    revision INTEGER NOT NULL
);
CREATE INDEX changes_by_revision ON changes (revision);

CREATE VIEW edges AS
SELECT citing.id AS citing, cited.paper AS cited, refs.id AS ref
FROM refs
JOIN papers AS citing ON citing.bibliography = refs.record
JOIN records AS cited ON cited.id = refs.target
WHERE cited.paper != citing.id;

CREATE VIEW outside_edges AS
SELECT citing.id AS citing, refs.outside AS cited, refs.id AS ref
FROM refs
JOIN papers AS citing ON citing.bibliography = refs.record
WHERE refs.outside IS NOT NULL;
