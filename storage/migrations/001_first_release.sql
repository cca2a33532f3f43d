-- Instants are seconds since 1970, UTC. Days are ISO dates in the club's zone.

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE deliveries (
    id TEXT PRIMARY KEY, stamp REAL NOT NULL, at REAL NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE timers (
    kind TEXT, subject INTEGER, due REAL NOT NULL, PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;

-- AUTOINCREMENT wherever a row can be deleted while something outside still names it.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    channel TEXT NOT NULL,
    thread TEXT,
    under TEXT,
    body TEXT,
    changed_at REAL NOT NULL,
    asker TEXT,
    live INTEGER NOT NULL,
    brisk INTEGER NOT NULL,
    vital INTEGER NOT NULL,
    pending INTEGER NOT NULL,
    edition INTEGER NOT NULL,
    ref TEXT,
    own_thread TEXT
) STRICT;
CREATE INDEX outbox_pending ON outbox (id) WHERE pending;
CREATE INDEX outbox_ref ON outbox (ref);

CREATE TABLE people (
    id TEXT PRIMARY KEY,
    drink TEXT,
    silent_h INTEGER NOT NULL,
    office_days TEXT,
    away_until TEXT,
    barred INTEGER NOT NULL,
    invited_others_at REAL
) STRICT, WITHOUT ROWID;

CREATE TABLE clubs (
    id INTEGER PRIMARY KEY,
    channel TEXT UNIQUE,
    founded_at REAL NOT NULL,
    zone TEXT NOT NULL,
    "window" INTEGER NOT NULL,
    currency TEXT NOT NULL,
    locale TEXT,
    nod_above INTEGER,
    hours TEXT NOT NULL,
    schedule TEXT,
    schedule_channel TEXT,
    schedule_private INTEGER NOT NULL,
    rules TEXT NOT NULL,
    first_round_at REAL,
    last_number INTEGER NOT NULL
) STRICT;

CREATE TABLE players (
    club INTEGER REFERENCES clubs,
    id TEXT,
    standing TEXT NOT NULL,
    objected_to INTEGER NOT NULL,
    admitted INTEGER NOT NULL,
    days_played INTEGER NOT NULL,
    last_day TEXT,
    last_played_at REAL,
    odd_pennies INTEGER NOT NULL,
    pinged INTEGER NOT NULL,
    PRIMARY KEY (club, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE house_rules (
    id INTEGER PRIMARY KEY,
    club INTEGER NOT NULL REFERENCES clubs,
    text TEXT NOT NULL,
    passed_at REAL NOT NULL,
    repealed_at REAL
) STRICT;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    club INTEGER NOT NULL REFERENCES clubs,
    channel TEXT NOT NULL,
    thread TEXT,
    private INTEGER NOT NULL,
    raiser TEXT,
    raised_at REAL NOT NULL,
    closes_at REAL NOT NULL,
    secret TEXT NOT NULL,
    status TEXT NOT NULL,
    number INTEGER,
    turned_at REAL,
    day TEXT,
    loser TEXT,
    decided_by TEXT,
    broke TEXT NOT NULL,
    invited TEXT NOT NULL
) STRICT;
CREATE INDEX rounds_raised ON rounds (club, id);
CREATE UNIQUE INDEX rounds_open ON rounds (club) WHERE status = 'open';
CREATE UNIQUE INDEX rounds_number ON rounds (club, number) WHERE number IS NOT NULL;
CREATE INDEX rounds_turned ON rounds (club, turned_at) WHERE status = 'played';

CREATE TABLE entrants (
    round INTEGER REFERENCES rounds ON DELETE CASCADE,
    player TEXT,
    joined INTEGER NOT NULL,
    position INTEGER,
    drink TEXT,
    agreed INTEGER NOT NULL,
    volunteered INTEGER,
    forfeit INTEGER,
    dealt INTEGER NOT NULL,
    protected INTEGER NOT NULL,
    chance REAL NOT NULL,
    PRIMARY KEY (round, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE cards (
    round INTEGER REFERENCES rounds,
    draw INTEGER,
    player TEXT,
    position INTEGER NOT NULL,
    card TEXT NOT NULL,
    "action" TEXT,
    could_lose INTEGER NOT NULL,
    PRIMARY KEY (round, draw, player)
) STRICT, WITHOUT ROWID;

-- What a club's latest round changed, so that it can be annulled.
CREATE TABLE before_round (
    club INTEGER PRIMARY KEY REFERENCES clubs,
    round INTEGER NOT NULL REFERENCES rounds,
    first_round_at REAL,
    exemptions TEXT NOT NULL,
    players TEXT NOT NULL,
    records TEXT NOT NULL
) STRICT;

CREATE TABLE exemptions (
    club INTEGER REFERENCES clubs,
    player TEXT,
    round INTEGER NOT NULL REFERENCES rounds,
    earned_at REAL NOT NULL,
    signed INTEGER NOT NULL,
    signed_during INTEGER,
    excuse TEXT,
    PRIMARY KEY (club, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE voids (
    club INTEGER NOT NULL REFERENCES clubs,
    day TEXT NOT NULL,
    player TEXT NOT NULL,
    round INTEGER REFERENCES rounds
) STRICT;
CREATE INDEX voids_day ON voids (club, day);

CREATE TABLE jokers (
    club INTEGER REFERENCES clubs, day TEXT, player TEXT, drawn INTEGER NOT NULL,
    PRIMARY KEY (club, day, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE records (
    club INTEGER REFERENCES clubs, kind TEXT, value INTEGER NOT NULL,
    round INTEGER NOT NULL REFERENCES rounds,
    PRIMARY KEY (club, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE duties (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    club INTEGER NOT NULL REFERENCES clubs,
    holder TEXT NOT NULL,
    round INTEGER REFERENCES rounds,
    channel TEXT NOT NULL,
    due_at REAL NOT NULL,
    bought_at REAL,
    amount INTEGER
) STRICT;
CREATE INDEX duties_bought ON duties (club, bought_at);
CREATE INDEX duties_round ON duties (round);

CREATE TABLE forfeits (
    id INTEGER PRIMARY KEY,
    club INTEGER NOT NULL REFERENCES clubs,
    player TEXT NOT NULL,
    penalty TEXT NOT NULL,
    reason TEXT NOT NULL,
    passed_at REAL NOT NULL,
    owed INTEGER NOT NULL
) STRICT;
CREATE INDEX forfeits_owed ON forfeits (club) WHERE owed;

CREATE TABLE votes (
    id INTEGER PRIMARY KEY,
    club INTEGER NOT NULL REFERENCES clubs,
    channel TEXT NOT NULL,
    thread TEXT,
    proposer TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT,
    target INTEGER,
    amount INTEGER,
    value TEXT NOT NULL,
    reason TEXT NOT NULL,
    needed INTEGER NOT NULL,
    opened_at REAL NOT NULL,
    status TEXT NOT NULL
) STRICT;
CREATE INDEX votes_open ON votes (club) WHERE status = 'open';

CREATE TABLE ballots (
    vote INTEGER REFERENCES votes, player TEXT, aye INTEGER, PRIMARY KEY (vote, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    club INTEGER NOT NULL REFERENCES clubs,
    made_at REAL NOT NULL,
    author TEXT NOT NULL,
    kind TEXT NOT NULL,
    amount INTEGER NOT NULL,
    currency TEXT NOT NULL,
    subject TEXT,
    duty INTEGER REFERENCES duties,
    reverses INTEGER UNIQUE REFERENCES ledger
) STRICT;
CREATE INDEX ledger_club ON ledger (club, id);
CREATE INDEX ledger_duty ON ledger (duty) WHERE duty IS NOT NULL;

CREATE TABLE postings (
    entry INTEGER NOT NULL REFERENCES ledger,
    account TEXT NOT NULL,
    amount INTEGER NOT NULL,
    player TEXT NOT NULL,
    owed_to TEXT NOT NULL
) STRICT;
CREATE INDEX postings_entry ON postings (entry);

-- The fund and each debt, summed, so that nothing needs to read the whole ledger.
CREATE TABLE balances (
    club INTEGER REFERENCES clubs, account TEXT, player TEXT, owed_to TEXT, amount INTEGER NOT NULL,
    PRIMARY KEY (club, account, player, owed_to)
) STRICT, WITHOUT ROWID;

-- Erasing a player may change a name in the ledger. Nothing may change the money.
CREATE TRIGGER ledger_keeps_amounts BEFORE UPDATE OF amount, currency ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_keeps_entries BEFORE DELETE ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER postings_keep_amounts BEFORE UPDATE OF amount, account ON postings
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER postings_keep_entries BEFORE DELETE ON postings
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    club INTEGER NOT NULL REFERENCES clubs,
    channel TEXT NOT NULL,
    thread TEXT,
    host TEXT NOT NULL,
    options TEXT NOT NULL,
    opened_at REAL NOT NULL,
    status TEXT NOT NULL,
    ended_at REAL,
    ended_by TEXT,
    rematch INTEGER
) STRICT;
CREATE INDEX games_open ON games (channel) WHERE ended_at IS NULL;

CREATE TABLE seats (
    game INTEGER REFERENCES games,
    number INTEGER,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    away INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    score INTEGER,
    won INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE snapshots (
    game INTEGER PRIMARY KEY REFERENCES games,
    format INTEGER NOT NULL,
    state TEXT NOT NULL,
    clockwork TEXT NOT NULL
) STRICT;

CREATE TABLE moves (
    game INTEGER REFERENCES games, number INTEGER, seat INTEGER, move TEXT NOT NULL,
    made_at REAL NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;
