-- How many places of a board lie in each band of scores and times, so that a rank is a few short sums however long
-- the board is. A band holds the places whose score, shifted right by `shift`, is `score`, and whose run's id begins
-- with `began`. Each band is made of up to 256 of the next finer kind.
CREATE TABLE place_counts (
    board {id} NOT NULL,
    shift BIGINT NOT NULL,
    digits BIGINT NOT NULL,
    score BIGINT NOT NULL,
    began {id} NOT NULL,
    places BIGINT NOT NULL,
    PRIMARY KEY (board, shift, digits, score, began)
) {clustered};

WITH kinds (shift, digits) AS (
    VALUES (56, 0), (48, 0), (40, 0), (32, 0), (24, 0), (16, 0), (8, 0), (0, 0), (0, 4), (0, 6), (0, 8)
)
INSERT INTO place_counts (board, shift, digits, score, began, places)
SELECT board, shift, digits, score >> shift, substr(run, 1, digits), COUNT(*)
FROM places CROSS JOIN kinds GROUP BY 1, 2, 3, 4, 5;
