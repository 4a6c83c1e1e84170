-- Amounts are millionths of a currency unit, times are Unix milliseconds, and each `data` is JSON.

-- Every game file that has been served, so that a round ends and replays on the rules it began with.
CREATE TABLE games (hash {id} PRIMARY KEY, definition TEXT NOT NULL);

-- `operator` is empty for play money. `name` is the operator's id for the player.
CREATE TABLE players (
    id {id} PRIMARY KEY,
    operator {id} NOT NULL,
    name {id} NOT NULL,
    seen_at BIGINT NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (operator, name)
) {clustered};

CREATE TABLE sessions (
    player {id} NOT NULL,
    id {id} NOT NULL,
    expires_at BIGINT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (player, id)
) {clustered};

CREATE TABLE tokens (
    hash {id} PRIMARY KEY,
    player {id} NOT NULL,
    session {id} NOT NULL,
    game {id} NOT NULL,
    number BIGINT NOT NULL,
    data TEXT NOT NULL
) {clustered};
CREATE INDEX tokens_by_player ON tokens (player, number);

-- A player's seeds and meters on one game.
CREATE TABLE seats (
    player {id} NOT NULL,
    game {id} NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (player, game)
) {clustered};

CREATE TABLE revealed_seeds (
    player {id} NOT NULL,
    commitment {id} NOT NULL,
    seed TEXT NOT NULL,
    PRIMARY KEY (player, commitment)
) {clustered};

-- An id begins with the round's time. `due_at` is when a server must next look at the round.
CREATE TABLE rounds (
    id {id} PRIMARY KEY,
    player {id} NOT NULL,
    game {id} NOT NULL,
    number BIGINT NOT NULL,
    operator {id} NOT NULL,
    currency {id} NOT NULL,
    status TEXT NOT NULL,
    price BIGINT NOT NULL,
    payout BIGINT NOT NULL,
    free_rounds {id},
    due_at BIGINT,
    data TEXT NOT NULL,
    UNIQUE (player, game, number)
);
CREATE UNIQUE INDEX one_open_round ON rounds (player, game)
    WHERE status IN ('debiting', 'open', 'paying', 'cancelling');
CREATE INDEX rounds_due ON rounds (due_at) WHERE due_at IS NOT NULL;

-- `body` is null until the wallet has confirmed what the reply would show.
CREATE TABLE replies (
    player {id} NOT NULL,
    key {id} NOT NULL,
    request TEXT NOT NULL,
    round {id} NOT NULL,
    at BIGINT NOT NULL,
    body TEXT,
    PRIMARY KEY (player, key)
);
CREATE INDEX replies_by_age ON replies (at);

CREATE TABLE accounts (
    player {id} NOT NULL,
    currency {id} NOT NULL,
    balance BIGINT NOT NULL CHECK (balance >= 0),
    PRIMARY KEY (player, currency)
) {clustered};

-- Both sides of a double entry: `amount` leaves the `source` account and enters the `target` account.
CREATE TABLE ledger (
    reference {id} NOT NULL,
    kind {id} NOT NULL,
    currency {id} NOT NULL,
    source {id} NOT NULL,
    target {id} NOT NULL,
    amount BIGINT NOT NULL CHECK (amount > 0),
    at BIGINT NOT NULL,
    PRIMARY KEY (reference, kind)
) {clustered};

CREATE TABLE free_rounds (
    player {id} NOT NULL,
    id {id} NOT NULL,
    game {id} NOT NULL,
    currency {id} NOT NULL,
    stake BIGINT NOT NULL,
    total BIGINT NOT NULL,
    remaining BIGINT NOT NULL CHECK (remaining >= 0),
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (player, id)
) {clustered};

CREATE TABLE remote_config (operator {id} PRIMARY KEY, data TEXT NOT NULL);

-- Clients' telemetry and crash reports. An id begins with the report's time.
CREATE TABLE reports (id {id} PRIMARY KEY, kind TEXT NOT NULL, operator {id} NOT NULL, data TEXT NOT NULL);
