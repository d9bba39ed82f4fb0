-- Conventions:
--   A key is "key:" and the SHA-256 digest, in hex, of a public key.
--   A player is a member, who is identified by their first key even after its
--   removal, or is "code:" and the digest of a rejoin code.
--   A colour is 0 for White and 1 for Black.
--   A result is 0 for none, 1 if White won, 2 if Black won and 3 for a draw.
--   A column named *_at is a Unix time in seconds.
--   A column named *_uptime is a reading of server.uptime, in nanoseconds.

-- The one row of this table describes the whole server.
CREATE TABLE server (
    id               INTEGER PRIMARY KEY CHECK (id = 1),
    -- How long the server has run in all. Deadlines use this clock, so an outage costs nobody time.
    uptime           INTEGER NOT NULL,
    -- Triggers keep this count, so that checking its limit needs no scan.
    unfinished_rooms INTEGER NOT NULL
) STRICT;
INSERT INTO server VALUES (1, 0, 0);

-- A room is a game and its rematches, under one code.
CREATE TABLE rooms (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    code        TEXT    NOT NULL UNIQUE,
    variant     TEXT    NOT NULL,
    clock       TEXT    NOT NULL, -- such as '5+3', or '' for none
    days        INTEGER NOT NULL, -- for each turn, or 0
    fen         TEXT    NOT NULL, -- the starting position, or '' for the usual one
    unrated     INTEGER NOT NULL,
    listed      INTEGER NOT NULL, -- the lobby offers the challenge
    invited     TEXT,             -- the only member who may accept the challenge, until the game starts
    declined    INTEGER NOT NULL DEFAULT 0,
    private     INTEGER NOT NULL,
    origin      TEXT,             -- the creator's network address, until the game ends
    state       TEXT    NOT NULL CHECK (state IN ('challenge', 'playing', 'finished')),
    changed_at  INTEGER NOT NULL, -- the last event that both players know of

    tournament_id    INTEGER REFERENCES tournaments,
    tournament_round INTEGER NOT NULL,

    -- The public state of the latest game.
    round             INTEGER NOT NULL DEFAULT 0, -- the number of earlier games
    move_number       INTEGER NOT NULL DEFAULT 0,
    to_act            INTEGER NOT NULL DEFAULT 0 CHECK (to_act IN (0, 1)),
    result            INTEGER NOT NULL DEFAULT 0 CHECK (result BETWEEN 0 AND 3),
    aborted           INTEGER NOT NULL DEFAULT 0,
    turn_start_uptime INTEGER NOT NULL DEFAULT 0,
    deadline_uptime   INTEGER,
    reminded          INTEGER NOT NULL DEFAULT 0, -- there has been news of this deadline
    offer             INTEGER NOT NULL DEFAULT 0 CHECK (offer BETWEEN 0 AND 3), -- none, draw, takeback, rematch
    offer_by          INTEGER NOT NULL DEFAULT 0 CHECK (offer_by IN (0, 1)),
    white_declined    INTEGER NOT NULL DEFAULT 0, -- bit N is set if White's offer N was declined
    black_declined    INTEGER NOT NULL DEFAULT 0,
    notice            TEXT    NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX rooms_by_age ON rooms (state, private, changed_at);
CREATE INDEX rooms_by_deadline ON rooms (deadline_uptime) WHERE deadline_uptime IS NOT NULL;
CREATE INDEX rooms_to_remind ON rooms (deadline_uptime) WHERE deadline_uptime IS NOT NULL AND NOT reminded;
CREATE INDEX rooms_by_invited ON rooms (invited) WHERE invited IS NOT NULL;
CREATE INDEX rooms_by_tournament ON rooms (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE INDEX rooms_by_origin ON rooms (origin) WHERE origin IS NOT NULL;
CREATE INDEX listed_challenges ON rooms (days) WHERE state = 'challenge' AND listed;

CREATE TRIGGER count_new_room AFTER INSERT ON rooms WHEN new.state <> 'finished' BEGIN
    UPDATE server SET unfinished_rooms = unfinished_rooms + 1;
END;
CREATE TRIGGER count_deleted_room AFTER DELETE ON rooms WHEN old.state <> 'finished' BEGIN
    UPDATE server SET unfinished_rooms = unfinished_rooms - 1;
END;
CREATE TRIGGER count_changed_room AFTER UPDATE OF state ON rooms
WHEN (old.state = 'finished') <> (new.state = 'finished') BEGIN
    UPDATE server SET unfinished_rooms = unfinished_rooms + iif(new.state = 'finished', -1, 1);
END;

-- A seat's number is its colour in the room's first game. Each rematch swaps the
-- colours. A free seat has no row.
CREATE TABLE seats (
    room_id INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number  INTEGER NOT NULL CHECK (number IN (0, 1)),
    player  TEXT,                       -- NULL for the computer, or if not known
    name    TEXT    NOT NULL,
    level   INTEGER NOT NULL,           -- the computer's, or 0
    unread  INTEGER NOT NULL DEFAULT 0, -- messages not yet shown
    muted   INTEGER NOT NULL DEFAULT 0, -- the opponent's messages are hidden
    PRIMARY KEY (room_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player);

CREATE TABLE games (
    id       INTEGER PRIMARY KEY,
    room_id  INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    round    INTEGER NOT NULL,
    result   INTEGER NOT NULL CHECK (result BETWEEN 0 AND 3),
    ended_at INTEGER,          -- NULL without a result
    pgn      TEXT    NOT NULL, -- the whole record, hidden moves included
    UNIQUE (room_id, round)
) STRICT;

-- The games that have a result and are not private, numbered in the order in which they ended.
CREATE TABLE archive (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    white   TEXT,
    black   TEXT
) STRICT;
CREATE INDEX archive_by_white ON archive (white);
CREATE INDEX archive_by_black ON archive (black);

CREATE TABLE messages (
    id      INTEGER PRIMARY KEY,
    room_id INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    seat    INTEGER NOT NULL CHECK (seat IN (0, 1)),
    sent_at INTEGER NOT NULL,
    text    TEXT    NOT NULL
) STRICT;
CREATE INDEX messages_by_room ON messages (room_id);

-- The games that count for scores and ratings, in the order in which they ended.
-- A result stays when its room is deleted.
CREATE TABLE results (
    id           INTEGER PRIMARY KEY,
    code         TEXT    NOT NULL,
    round        INTEGER NOT NULL,
    variant      TEXT    NOT NULL, -- whose ratings it counts for
    white        TEXT    NOT NULL,
    black        TEXT    NOT NULL,
    result       INTEGER NOT NULL CHECK (result BETWEEN 1 AND 3),
    rated        INTEGER NOT NULL, -- if not, it counts only for scores
    -- The players' ratings, which are 0 unless the game is rated.
    white_before INTEGER NOT NULL,
    white_after  INTEGER NOT NULL,
    black_before INTEGER NOT NULL,
    black_after  INTEGER NOT NULL,
    UNIQUE (code, round)
) STRICT;
CREATE INDEX results_by_white ON results (white, black, result);
CREATE INDEX results_by_black ON results (black, white, result);

-- Every member, and each other player who has a result.
CREATE TABLE players (
    player TEXT PRIMARY KEY,
    name   TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The names that members have or have had. A name has a row for each of its
-- likenesses, which are what it shares with the names that could be taken for it.
CREATE TABLE names (
    likeness TEXT PRIMARY KEY,
    player   TEXT NOT NULL,
    name     TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX names_by_player ON names (player);

CREATE TABLE keys (
    key    TEXT PRIMARY KEY,
    player TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_player ON keys (player);

-- The keys that members have added, and that have not yet logged in under their names.
CREATE TABLE unconfirmed_keys (
    player TEXT NOT NULL,
    key    TEXT NOT NULL,
    PRIMARY KEY (player, key)
) STRICT, WITHOUT ROWID;

-- This table can be recomputed from the results.
CREATE TABLE ratings (
    variant   TEXT    NOT NULL,
    player    TEXT    NOT NULL,
    value     REAL    NOT NULL,
    deviation REAL    NOT NULL,
    won       INTEGER NOT NULL,
    drawn     INTEGER NOT NULL,
    lost      INTEGER NOT NULL,
    PRIMARY KEY (variant, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_value ON ratings (variant, value DESC);

CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    code       TEXT    NOT NULL UNIQUE,
    title      TEXT    NOT NULL,
    organiser  TEXT    NOT NULL,
    -- These five are as in rooms.
    variant    TEXT    NOT NULL,
    clock      TEXT    NOT NULL,
    days       INTEGER NOT NULL,
    fen        TEXT    NOT NULL,
    unrated    INTEGER NOT NULL,
    is_double  INTEGER NOT NULL,
    state      TEXT    NOT NULL CHECK (state IN ('open', 'running', 'finished', 'cancelled')),
    round      INTEGER NOT NULL DEFAULT 0, -- the latest that has begun
    changed_at INTEGER NOT NULL            -- when it reached its state
) STRICT;
CREATE INDEX tournaments_by_age ON tournaments (state, changed_at);

-- Entrants are paired in the order of their ids, which is the order in which they joined.
CREATE TABLE entrants (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player        TEXT    NOT NULL,
    name          TEXT    NOT NULL,
    withdrawn     INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, player)
) STRICT;
CREATE INDEX entrants_by_player ON entrants (player);

-- All of a tournament's games, from its start. A result stays when its room is deleted.
CREATE TABLE pairings (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round         INTEGER NOT NULL, -- from 1
    white         INTEGER NOT NULL, -- the entrant's place in the order, from 0
    black         INTEGER NOT NULL,
    room_id       INTEGER UNIQUE REFERENCES rooms ON DELETE SET NULL, -- NULL until its round begins
    result        INTEGER NOT NULL DEFAULT 0 CHECK (result BETWEEN 0 AND 3),
    forfeit       INTEGER NOT NULL DEFAULT 0 -- with no result, both players have lost
) STRICT;
CREATE INDEX pairings_by_tournament ON pairings (tournament_id);
