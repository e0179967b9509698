// Plays a whole game between two levels that need no tables.
#include <morris.h>
#include <stdio.h>

static int play(MorrisGame *game) {
    MorrisState state;
    while (morris_game_state(game, &state) == MORRIS_STATUS_OK && state.reason == MORRIS_REASON_NONE) {
        // Levels above 5 need a database from morris_open in place of NULL.
        int level = state.to_move == MORRIS_SIDE_WHITE ? 5 : 2;
        MorrisMove move;
        size_t count;
        if (morris_game_choose(game, NULL, level, 7, MORRIS_NO_LIMIT, &move) || morris_game_moves(game, NULL, 0, &count) ||
            morris_game_play(game, move.text)) {
            return 1;
        }
        printf("%s of %u moves\n", move.text, (unsigned)count);
    }
    for (int side = MORRIS_SIDE_WHITE; side <= MORRIS_SIDE_BLACK; side++) {
        const char *verdict = state.winner == side ? ", and wins" : "";
        printf("%s has %s and %d in hand%s\n", side ? "black" : "white", state.stones[side], state.hands[side], verdict);
    }
    printf("the reason: %s\n", state.reason_text);
    return 0;
}

int main(void) {
    MorrisGame *game;
    int failed = morris_game_new("nine", "", &game) || play(game);
    if (failed) fprintf(stderr, "%s\n", morris_error());
    morris_game_free(game);
    return failed;
}
