-- Games with no stake, which are played as runs.

ALTER TABLE players ADD COLUMN nickname TEXT;

CREATE TABLE profiles (
    player {id} NOT NULL,
    game {id} NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (player, game)
);

-- An id begins with the run's time. `holder` goes up whenever a server takes the run, which shuts the one before
-- out. `state` is kept while the run is paused, to spare a replay.
CREATE TABLE runs (
    id {id} PRIMARY KEY,
    player {id} NOT NULL,
    game {id} NOT NULL,
    status TEXT NOT NULL,
    holder BIGINT NOT NULL,
    data TEXT NOT NULL,
    state TEXT
);
CREATE INDEX runs_by_player ON runs (player, game, id);
CREATE UNIQUE INDEX one_open_run ON runs (player, game) WHERE status = 'open';

-- Part 0 is a run's transcript. While the run is open, its inputs are appended as further parts.
CREATE TABLE run_parts (
    run {id} NOT NULL,
    number BIGINT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (run, number)
);

-- Each player's best run. A board is for one operator's players on one version of a game.
CREATE TABLE places (
    player {id} NOT NULL,
    board {id} NOT NULL,
    score BIGINT NOT NULL,
    run {id} NOT NULL,
    PRIMARY KEY (player, board)
) {clustered};
CREATE INDEX places_by_score ON places (board, score DESC, run);
