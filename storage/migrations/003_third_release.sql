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

-- Releases 1 and 2 asked Babel for a currency's decimals each time. Four changed in Babel 2.19, and
-- for those an entry's stored announcement shows what was used. Otherwise the Babel at hand answers,
-- unless it is newer than the 2.19 in those releases' lock files. Then these lists, 2.19's, do.
ALTER TABLE clubs ADD COLUMN decimals INTEGER NOT NULL DEFAULT 2;
ALTER TABLE ledger ADD COLUMN decimals INTEGER NOT NULL DEFAULT 2;
CREATE TABLE used AS SELECT currency AS code, coalesce((
    SELECT max(decimals_announced(body, amount)) FROM ledger JOIN outbox ON changed_at = made_at
    WHERE currency = codes.currency AND currency IN ('COP', 'HUF', 'IDR', 'RSD') AND instr(body, '🍪')
), old_babel_decimals(currency), CASE
    WHEN instr('ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK
        LBP LUF MGA MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK
        ZWD', currency) THEN 0
    WHEN instr('BHD JOD KWD LYD OMR TND', currency) THEN 3
    WHEN instr('CLF UYW', currency) THEN 4
    ELSE 2 END) AS places
FROM (SELECT currency FROM clubs UNION SELECT currency FROM ledger) AS codes;
UPDATE clubs SET decimals = places FROM used WHERE code = currency;
UPDATE ledger SET decimals = places FROM used WHERE code = currency AND places != 2;
DROP TABLE used;
CREATE TRIGGER ledger_keeps_decimals BEFORE UPDATE OF decimals ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

-- An ended game's snapshot and moves, compressed: see storage/tables.py.
CREATE TABLE packed_games (game INTEGER PRIMARY KEY REFERENCES games, packed BLOB NOT NULL) STRICT;

-- Whom a vote concerns, besides its subject. Release 2 named a leaver's debt by a checksum.
ALTER TABLE votes ADD COLUMN people TEXT NOT NULL DEFAULT '[]';
UPDATE votes SET people = json_array(iif(value = 'owing', player, owed_to)) FROM balances
WHERE kind = 'inheriting' AND status = 'open' AND balances.club = votes.club
    AND target = debt_checksum(player, owed_to, -balances.amount);

-- Debts in pairs net into one balance each, and the tin is nobody's. No entry changes.
-- The account is 'balance', or 'pocket' for the part of it that comes from buying.
CREATE TABLE netted AS SELECT club, iif(who IN ('', 'fund:tin'), 'fund:common', who) AS holder,
    sum(amount) AS amount FROM (
    SELECT club, player AS who, amount FROM balances
    UNION ALL SELECT club, owed_to, -amount FROM balances WHERE account = 'owes'
) GROUP BY club, holder;
DROP TABLE balances;
CREATE TABLE balances (
    club INTEGER REFERENCES clubs, player TEXT, account TEXT, amount INTEGER NOT NULL,
    PRIMARY KEY (club, player, account)
) STRICT, WITHOUT ROWID;
INSERT INTO balances SELECT club, holder, 'balance', amount FROM netted WHERE amount
UNION ALL SELECT club, holder, 'pocket', amount FROM netted
WHERE amount > 0 AND holder != 'fund:common';
DROP TABLE netted;

ALTER TABLE ledger ADD COLUMN refunds INTEGER REFERENCES ledger;
CREATE INDEX ledger_refunds ON ledger (refunds) WHERE refunds NOT NULL;

CREATE TABLE members (
    club INTEGER REFERENCES clubs, player TEXT, shares INTEGER,
    is_treasurer INTEGER NOT NULL DEFAULT 0, how_to_pay TEXT NOT NULL DEFAULT '',
    nudged_at REAL, nudge_about TEXT, joined_by INTEGER REFERENCES ledger,
    PRIMARY KEY (club, player)
) STRICT, WITHOUT ROWID;
-- Whoever has bought for the club, or paid in more than a whip-round asked, is a member.
INSERT INTO members (club, player, shares)
SELECT DISTINCT club, coalesce(subject, author) AS who, 1 FROM ledger
WHERE who NOT GLOB 'former:*' AND id NOT IN (SELECT reverses FROM ledger WHERE reverses)
    AND (kind = 'spent' OR kind = 'paid in' AND amount > (
        SELECT total(amount) FROM postings WHERE entry = ledger.id AND account = 'owes'
    ));

ALTER TABLE people ADD COLUMN at_home TEXT NOT NULL DEFAULT '[]';

ALTER TABLE ballots ADD COLUMN reminded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE clubs ADD COLUMN observed TEXT NOT NULL DEFAULT '{}';

-- A chore has a table of its own. Its row among the clubs stays, with the same id, to own its rounds.
CREATE TABLE chores (
    id INTEGER PRIMARY KEY,
    club INTEGER NOT NULL REFERENCES clubs,
    name TEXT NOT NULL,
    maker TEXT,
    crew TEXT NOT NULL,
    schedule TEXT,
    channel TEXT,
    thread TEXT,
    private INTEGER NOT NULL,
    needs INTEGER NOT NULL DEFAULT 1,
    in_office INTEGER NOT NULL DEFAULT 0,
    remind_after INTEGER NOT NULL DEFAULT 0,
    removed_at REAL,
    drawn_until REAL NOT NULL DEFAULT 0
) STRICT;
INSERT INTO chores (id, club, name, maker, crew, schedule, channel, private, drawn_until)
SELECT id, parent, chore, (
    SELECT raiser FROM rounds WHERE club = clubs.id AND crew = '[]' ORDER BY id
), crew, schedule, schedule_channel, schedule_private, coalesce((
    SELECT due - 1 FROM timers WHERE kind = 'chore' AND subject = clubs.id
), 0) FROM clubs WHERE chore NOT NULL;
UPDATE clubs SET schedule = NULL, schedule_channel = NULL WHERE chore NOT NULL;
ALTER TABLE clubs DROP COLUMN parent;
ALTER TABLE clubs DROP COLUMN crew;

CREATE TABLE turns (
    round INTEGER REFERENCES rounds ON DELETE CASCADE, place INTEGER,
    player TEXT NOT NULL, drawn TEXT NOT NULL, counts INTEGER NOT NULL,
    PRIMARY KEY (round, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX turns_player ON turns (player);
INSERT INTO turns SELECT id, 0, loser, loser, 1 FROM rounds
WHERE club IN (SELECT id FROM chores) AND status = 'played' AND loser NOT NULL;

-- A chore's dealers have had their turn in its first cycle.
CREATE TABLE rota (
    chore INTEGER REFERENCES chores ON DELETE CASCADE, player TEXT,
    cycles INTEGER NOT NULL, excused INTEGER NOT NULL,
    PRIMARY KEY (chore, player)
) STRICT, WITHOUT ROWID;
INSERT INTO rota SELECT chore, player, max(cycles), 0 FROM (
    SELECT club AS chore, player, 1 AS cycles FROM exemptions
    UNION SELECT club, id, 0 FROM players
    UNION SELECT chores.id, value, 0 FROM chores, json_each(crew)
) WHERE chore IN (SELECT id FROM chores) GROUP BY chore, player;
DELETE FROM exemptions WHERE club IN (SELECT id FROM chores);
DELETE FROM players WHERE club IN (SELECT id FROM chores);
DELETE FROM before_round WHERE club IN (SELECT id FROM chores);
DELETE FROM jokers WHERE club IN (SELECT id FROM chores);
DELETE FROM records WHERE club IN (SELECT id FROM chores);

ALTER TABLE people ADD COLUMN chore_pings TEXT;
ALTER TABLE people ADD COLUMN departed INTEGER NOT NULL DEFAULT 0;

-- A dealer whom an admin copied from the office's own whiteboard has lost no round here.
CREATE TABLE held AS SELECT * FROM exemptions;
DROP TABLE exemptions;
CREATE TABLE exemptions (
    club INTEGER REFERENCES clubs,
    player TEXT,
    round INTEGER REFERENCES rounds,
    earned_at REAL NOT NULL,
    signed INTEGER NOT NULL,
    signed_during INTEGER,
    excuse TEXT,
    PRIMARY KEY (club, player)
) STRICT, WITHOUT ROWID;
INSERT INTO exemptions SELECT * FROM held;
DROP TABLE held;

-- Every home asks whether anyone's account has gone.
CREATE INDEX people_gone ON people (id) WHERE gone;

-- Each day's party has a par. Release 2 dealt straight from the day's seed, which is deal 0.
CREATE TABLE daily_deals (
    day TEXT PRIMARY KEY, deal INTEGER NOT NULL, par INTEGER NOT NULL,
    marks TEXT DEFAULT '[]'
) STRICT, WITHOUT ROWID;
CREATE TABLE dailies (
    game INTEGER PRIMARY KEY REFERENCES games,
    day TEXT NOT NULL,
    shared_in TEXT NOT NULL DEFAULT '[]',
    followed INTEGER,
    settled_at REAL
) STRICT;
CREATE INDEX dailies_day ON dailies (day);
CREATE INDEX dailies_unfollowed ON dailies (day) WHERE followed IS NULL;
INSERT INTO dailies (game, day)
SELECT id, json_extract(options, '$.daily') FROM games WHERE json_extract(options, '$.daily') NOT NULL;
DROP INDEX games_daily;
INSERT INTO daily_deals (day, deal, par)
SELECT day, 0, par_of_deal_0(value || ' ' || day, json_extract(state, '$.cards'))
FROM (SELECT day, min(game) AS game FROM dailies GROUP BY day) JOIN snapshots USING (game)
JOIN notes ON name = 'daily secret';
-- The timer was for one game, and is now for a day, by its ordinal. It settles every day from that one.
DELETE FROM timers WHERE kind = 'daily';
INSERT INTO timers
SELECT 'daily', CAST(julianday(day) - julianday('0001-01-01') AS INTEGER) + 1, 0
FROM dailies ORDER BY day LIMIT 1;

ALTER TABLE seats ADD COLUMN silent INTEGER NOT NULL DEFAULT 0;
