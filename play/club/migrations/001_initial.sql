-- Conventions:
--   A player is "key:" or "code:" and the SHA-256 digest, in hex, of a public key
--   or a rejoin code.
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
    listed      INTEGER NOT NULL, -- the lobby offers the challenge
    private     INTEGER NOT NULL,
    origin      TEXT,             -- the creator's network address, until the game ends
    state       TEXT    NOT NULL CHECK (state IN ('challenge', 'playing', 'finished')),
    changed_at  INTEGER NOT NULL, -- the last event that both players know of

    -- The public state of the latest game.
    round             INTEGER NOT NULL DEFAULT 0, -- the number of earlier games
    move_number       INTEGER NOT NULL DEFAULT 0,
    to_act            INTEGER NOT NULL DEFAULT 0 CHECK (to_act IN (0, 1)),
    result            INTEGER NOT NULL DEFAULT 0 CHECK (result BETWEEN 0 AND 3),
    aborted           INTEGER NOT NULL DEFAULT 0,
    turn_start_uptime INTEGER NOT NULL DEFAULT 0,
    deadline_uptime   INTEGER,
    offer             INTEGER NOT NULL DEFAULT 0 CHECK (offer BETWEEN 0 AND 3), -- none, draw, takeback, rematch
    offer_by          INTEGER NOT NULL DEFAULT 0 CHECK (offer_by IN (0, 1)),
    white_declined    INTEGER NOT NULL DEFAULT 0, -- bit N is set if White's offer N was declined
    black_declined    INTEGER NOT NULL DEFAULT 0,
    notice            TEXT    NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX rooms_by_age ON rooms (state, private, changed_at);
CREATE INDEX rooms_by_deadline ON rooms (deadline_uptime) WHERE deadline_uptime IS NOT NULL;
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
    -- The players' ratings, which are 0 unless both have keys.
    white_before INTEGER NOT NULL,
    white_after  INTEGER NOT NULL,
    black_before INTEGER NOT NULL,
    black_after  INTEGER NOT NULL,
    UNIQUE (code, round)
) STRICT;
CREATE INDEX results_by_white ON results (white, black, result);
CREATE INDEX results_by_black ON results (black, white, result);

-- Each player's name in their latest result.
CREATE TABLE players (
    player TEXT PRIMARY KEY,
    name   TEXT NOT NULL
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
