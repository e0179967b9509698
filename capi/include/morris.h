/* The C interface of morris. docs/c.md in the manual describes it. */

#ifndef MORRIS_H
#define MORRIS_H

/* Made by cbindgen from capi/src. `.ci/c` says how to make it again. */

#include <stddef.h>
#include <stdint.h>

// The bytes that hold the text of any position, with its final NUL.
#define MORRIS_POSITION_SIZE 512

// In place of a number of milliseconds: the opponent thinks for as long as it would.
#define MORRIS_NO_LIMIT -1

// The bytes that hold the points of any side's stones, with the final NUL.
#define MORRIS_STONES_SIZE 40

// The bytes that hold the word for any reason, with its final NUL.
#define MORRIS_REASON_SIZE 24

// The bytes that hold the text of any move, with its final NUL.
#define MORRIS_MOVE_SIZE 16

// The result of a move that no table was asked about.
#define MORRIS_UNKNOWN -2

// How a call has ended. The numbers from 0 to 4 are the exit statuses of the command.
typedef enum MorrisStatus {
  // The call has worked.
  MORRIS_STATUS_OK = 0,
  // A file is damaged, foreign or too new.
  MORRIS_STATUS_DAMAGED = 1,
  // An argument is null or out of range, or its text cannot be read or breaks the rules.
  MORRIS_STATUS_INPUT = 2,
  // A table has not been solved.
  MORRIS_STATUS_MISSING = 3,
  // The system has refused to read.
  MORRIS_STATUS_IO = 4,
  // The library has a fault.
  MORRIS_STATUS_INTERNAL = 5,
} MorrisStatus;

// A side. White and Black are also the places in the arrays of a `MorrisState`.
typedef enum MorrisSide {
  // Neither side.
  MORRIS_SIDE_NONE = -1,
  // The side that begins.
  MORRIS_SIDE_WHITE = 0,
  // The other side.
  MORRIS_SIDE_BLACK = 1,
} MorrisSide;

// Why a game is over.
typedef enum MorrisReason {
  // It goes on.
  MORRIS_REASON_NONE = 0,
  // A side has fewer than three stones.
  MORRIS_REASON_STONES = 1,
  // The side to move cannot move.
  MORRIS_REASON_BLOCKED = 2,
  // No point is empty.
  MORRIS_REASON_FULL_BOARD = 3,
  // The position has occurred for the third time.
  MORRIS_REASON_REPETITION = 4,
  // The clock has reached the limit of the rules.
  MORRIS_REASON_NO_CAPTURE_LIMIT = 5,
} MorrisReason;

// A directory of solved tables. Any number of threads may use one at once.
typedef struct MorrisDatabase MorrisDatabase;

// A start, and the moves that have been played from it. One thread at a time may change it.
typedef struct MorrisGame MorrisGame;

// What a position is worth to the side to move, or a move to the side that makes it.
typedef struct MorrisValue {
  // 1 for a win, 0 for a draw and -1 for a loss, or else `MORRIS_UNKNOWN`.
  int32_t result;
  // The plies to the end. It is -1 in a draw, and where plies are not stored.
  int32_t plies;
  // The plies to the next capture, placement or end. It is -1 in a draw, and where distances are not stored.
  int32_t distance;
} MorrisValue;

// A legal move with its value.
typedef struct MorrisMove {
  // The move with its captures, such as `d6`, `d6-d5xa1` or `pass`.
  char text[MORRIS_MOVE_SIZE];
  // Its value, whose plies and distance count the move itself.
  struct MorrisValue value;
} MorrisMove;

// How a game stands.
typedef struct MorrisState {
  // The points of each side's stones in alphabetical order, as in `a1,d6`.
  char stones[2][MORRIS_STONES_SIZE];
  // The stones in each side's hand.
  int32_t hands[2];
  // The side to move.
  enum MorrisSide to_move;
  // The captures that it still has to make, for a mill that it has just closed.
  int32_t pending;
  // The plies since the last capture or placement.
  int32_t clock;
  // Why the game is over, if it is.
  enum MorrisReason reason;
  // The same as a word, such as `repetition`, or an empty text.
  char reason_text[MORRIS_REASON_SIZE];
  // The side that has won, if one has.
  enum MorrisSide winner;
} MorrisState;

// The caller's own way to read files of tables, whose names are such as `board24/4-3.results`.
typedef struct MorrisReader {
  // Is handed to both functions.
  void *context;
  // Gives the size of a file, or -1 if there is none of this name, or less than that if it cannot tell.
  int64_t (*size)(void *context, const char *name);
  // Fills `buffer` with the `length` bytes from `offset` on, and gives 0, or anything else if it cannot.
  int32_t (*read)(void *context, const char *name, uint64_t offset, uint8_t *buffer, size_t length);
} MorrisReader;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Opens `directory`, or the command's own directory if that is NULL. On failure `*db` is set to NULL.
//
// If there is no such directory, the status is `MORRIS_STATUS_MISSING`.
//
// # Safety
//
// Here and in every function, a text ends in a NUL, and any other pointer is NULL or valid for its type.
enum MorrisStatus morris_open(const char *directory, struct MorrisDatabase **db);

// Frees a database. NULL is allowed.
//
// # Safety
//
// `db` is from `morris_open` or `morris_open_reader`, and nothing uses it during this call or after it.
void morris_close(struct MorrisDatabase *db);

// Gives the value of a position for the side to move.
//
// `rules` is a text such as `nine,flying=no`, or NULL for `nine`. `position` is anything that `morris probe` reads:
// moves from the start, the stones of each side, a FEN or a game record. An empty text is the start.
//
// # Safety
//
// As for `morris_open`.
enum MorrisStatus morris_probe(const struct MorrisDatabase *db,
                               const char *rules,
                               const char *position,
                               struct MorrisValue *value);

// Gives the legal moves of a position with their values, best first.
//
// `*count` is set to the number of all of them, which is 0 if the game is over. Only the first `capacity` are written.
//
// # Safety
//
// As for `morris_open`. `moves` has room for `capacity` moves, and may be NULL if that is 0.
enum MorrisStatus morris_moves(const struct MorrisDatabase *db,
                               const char *rules,
                               const char *position,
                               struct MorrisMove *moves,
                               size_t capacity,
                               size_t *count);

// Gives the opponent's move, at a `level` from 1, a beginner, to 10, which never gives away a result.
//
// The move follows from `seed` and `position` alone. Give the whole game as `position`, so that the opponent can
// steer clear of repetitions. If there is no legal move, the status is `MORRIS_STATUS_INPUT`. Up to level 5, `db`
// may be NULL.
//
// # Safety
//
// As for `morris_open`.
enum MorrisStatus morris_choose(const struct MorrisDatabase *db,
                                const char *rules,
                                const char *position,
                                int32_t level,
                                uint64_t seed,
                                struct MorrisMove *choice);

// Writes a position as `WHITE BLACK WHITE_HAND BLACK_HAND SIDE`, so that a program can draw the board after any moves.
//
// It needs no tables. If the text and its NUL take more than `size` bytes, the status is `MORRIS_STATUS_INPUT`.
//
// # Safety
//
// As for `morris_open`. `text` has room for `size` bytes, and may be the same memory as `position`.
enum MorrisStatus morris_position(const char *rules, const char *position, char *text, size_t size);

// Begins a game, or goes on with one. `rules` and `position` are as for `morris_probe`. On failure `*game` is NULL.
//
// # Safety
//
// As for `morris_open`.
enum MorrisStatus morris_game_new(const char *rules, const char *position, struct MorrisGame **game);

// Frees a game. NULL is allowed.
//
// # Safety
//
// `game` is from `morris_game_new`, and nothing uses it during this call or after it.
void morris_game_free(struct MorrisGame *game);

// Gives the stones, the hands, the side to move, and whether and why the game is over.
//
// # Safety
//
// As for `morris_open`.
enum MorrisStatus morris_game_state(const struct MorrisGame *game, struct MorrisState *state);

// Gives the legal moves in alphabetical order, without values. There are none once the game is over, by repetition too.
//
// # Safety
//
// As for `morris_moves`, which has the same `moves`, `capacity` and `count`.
enum MorrisStatus morris_game_moves(const struct MorrisGame *game,
                                    struct MorrisMove *moves,
                                    size_t capacity,
                                    size_t *count);

// Plays a move. A capture that it leaves out stays pending. After an illegal move the game is as it was.
//
// # Safety
//
// As for `morris_open`.
enum MorrisStatus morris_game_play(struct MorrisGame *game, const char *move_text);

// Takes back the last move. If there is none, the status is `MORRIS_STATUS_INPUT`.
//
// # Safety
//
// As for `morris_open`.
enum MorrisStatus morris_game_undo(struct MorrisGame *game);

// Gives the opponent's move as `morris_choose` does, and does not play it. Up to level 5, `db` may be NULL.
//
// After so many `milliseconds` it gives the best move so far, which still keeps the result. They may be `MORRIS_NO_LIMIT`.
//
// # Safety
//
// As for `morris_open`.
enum MorrisStatus morris_game_choose(const struct MorrisGame *game,
                                     const struct MorrisDatabase *db,
                                     int32_t level,
                                     uint64_t seed,
                                     int32_t milliseconds,
                                     struct MorrisMove *choice);

// Opens tables that `reader` reads. The structure is copied. On failure `*db` is set to NULL.
//
// # Safety
//
// As for `morris_open`. The reader's context stays valid until `morris_close`, and its functions may be called by every
// thread that uses the database, at the same time.
enum MorrisStatus morris_open_reader(const struct MorrisReader *reader, struct MorrisDatabase **db);

// Why this thread's last call failed, with the remedy, or an empty text if it worked.
//
// The text is UTF-8, and lasts until the thread's next call that returns a status.
const char *morris_error(void);

// What this thread's last call noticed in the text that it read, such as that it suggests other rules, a note a line.
//
// The text is usually empty. It lasts as long as that of `morris_error`.
const char *morris_notes(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MORRIS_H */
