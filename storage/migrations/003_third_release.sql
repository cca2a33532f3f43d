-- What has been spent on posting each message. One that is on show has had one post.
ALTER TABLE outbox ADD COLUMN posts TEXT NOT NULL DEFAULT '{}';
UPDATE outbox SET posts = json_object('count', 1, 'pinged', json((
    SELECT json_group_array(DISTINCT json_extract(value, '$.person')) FROM json_tree(outbox.body)
    WHERE iif(type = 'object', json_extract(value, '$.ping'), 0)
))) WHERE ref NOT NULL AND body NOT NULL;
UPDATE outbox SET vital = 0 WHERE NOT (live OR pending);

-- The files that Slack keeps for pictures. Release 2 knew only those still in the outbox.
CREATE TABLE uploads (
    ref TEXT PRIMARY KEY,
    entry INTEGER NOT NULL,
    digest TEXT NOT NULL,
    people TEXT NOT NULL,
    sent INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX uploads_entry ON uploads (entry);
CREATE INDEX uploads_unsent ON uploads (entry) WHERE NOT sent;
INSERT OR IGNORE INTO uploads SELECT substr(picture, 18), id, substr(picture, 1, 16), (
    SELECT json_group_array(DISTINCT atom) FROM json_tree(outbox.body, '$.picture')
    WHERE key = 'person'
), 1 FROM outbox WHERE substr(picture, 18) GLOB 'F[A-Z0-9]*';

ALTER TABLE outbox ADD COLUMN patience REAL NOT NULL DEFAULT 0;

-- A forum takes no messages itself, so what is set up in one of its posts must go on there.
ALTER TABLE clubs ADD COLUMN schedule_thread TEXT;
ALTER TABLE duties ADD COLUMN thread TEXT;
UPDATE duties SET thread = (SELECT thread FROM rounds WHERE id = duties.round);

-- The marks of posts that have been replaced or removed, and may have left a second copy up.
CREATE TABLE strays (
    channel TEXT NOT NULL, mark INTEGER NOT NULL, noted_at REAL NOT NULL,
    PRIMARY KEY (channel, mark)
) STRICT, WITHOUT ROWID;

-- Whether a live message must be drawn again. Release 2 drew all that were pending.
ALTER TABLE outbox ADD COLUMN stale INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET stale = 1 WHERE pending AND live;
