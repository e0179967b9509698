/* The C interface of morris. docs/c.md in the manual describes it. */

#ifndef MORRIS_H
#define MORRIS_H

/* Made by cbindgen from capi/src. `.ci/c` says how to make it again. */

#include <stddef.h>
#include <stdint.h>

// The bytes that hold the text of any position, with its final NUL.
#define MORRIS_POSITION_SIZE 512

// The bytes that hold the text of any move, with its final NUL.
#define MORRIS_MOVE_SIZE 16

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

// A directory of solved tables. Any number of threads may use one at once.
typedef struct MorrisDatabase MorrisDatabase;

// What a position is worth to the side to move, or a move to the side that makes it.
typedef struct MorrisValue {
  // 1 for a win, 0 for a draw and -1 for a loss.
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

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Opens `directory`, or the command's own directory if that is NULL. On failure `*db` is set to NULL.
//
// # Safety
//
// Here and in every function, a text ends in a NUL, and any other pointer is NULL or valid for its type.
enum MorrisStatus morris_open(const char *directory, struct MorrisDatabase **db);

// Frees a database. NULL is allowed.
//
// # Safety
//
// `db` is from `morris_open`, and nothing uses it during this call or after it.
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
// steer clear of repetitions. If there is no legal move, the status is `MORRIS_STATUS_INPUT`.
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
