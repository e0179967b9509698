// Tests the C interface. MORRIS_DB names a directory with the games that .ci/c solves.
#include <morris.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define WORKS(call) CHECK((call) == MORRIS_STATUS_OK && *morris_error() == '\0')
#define FAILS(call, status, words) CHECK((call) == MORRIS_STATUS_##status && strstr(morris_error(), words) != NULL)

static MorrisDatabase *db;

static void check(int holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nthe last error: %s\n", line, condition, morris_error());
        exit(1);
    }
}

static void values_are_for_the_side_to_move(void) {
    MorrisValue value;
    WORKS(morris_probe(db, "three", "", &value));
    CHECK(value.result == 1 && value.plies == 9 && value.distance == 1);
    WORKS(morris_probe(db, "three", "b2", &value));
    CHECK(value.result == -1 && value.plies == 8);
    WORKS(morris_probe(db, "three", "a1", &value));
    CHECK(value.result == 0 && value.plies == -1 && value.distance == -1);
}

static void moves_come_best_first_and_keep_to_their_room(void) {
    MorrisMove moves[3] = {[2] = {.text = "untouched"}};
    size_t count = 0;
    WORKS(morris_moves(db, "three", "", NULL, 0, &count));
    CHECK(count == 9);
    WORKS(morris_moves(db, "three", "", moves, 2, &count));
    CHECK(count == 9 && strcmp(moves[0].text, "b2") == 0 && moves[0].value.plies == 9);
    CHECK(moves[1].value.result == 0 && strcmp(moves[2].text, "untouched") == 0);
    WORKS(morris_moves(db, "three", "a1 b1 a2 b2 a3xb1", moves, 3, &count));
    CHECK(count == 0);
}

static void the_opponent_wins_a_won_game(void) {
    char game[256] = "";
    MorrisMove choice;
    for (int plies = 9; plies > 0; plies--) {
        WORKS(morris_choose(db, "three", game, 10, 7, &choice));
        CHECK(choice.value.plies == plies);
        strcat(strcat(game, " "), choice.text);
    }
    FAILS(morris_choose(db, "three", game, 10, 7, &choice), INPUT, "the game is over");
    WORKS(morris_choose(db, "three", "", 1, 7, &choice));
    FAILS(morris_choose(db, "three", "", 11, 7, &choice), INPUT, "11");
    FAILS(morris_choose(db, "three", "", 266, 7, &choice), INPUT, "266");
}

static void the_clock_and_passes_are_understood(void) {
    const char *rules = "three,blocked=pass,no-capture-limit=4";
    MorrisMove move;
    MorrisValue value;
    size_t count;
    WORKS(morris_moves(db, rules, "a3,b3,a2 c3,b2,c1 w clock=4", &move, 1, &count));
    CHECK(count == 0);
    WORKS(morris_probe(db, rules, "a3,b3,a2 c3,b2,c1 w clock=4", &value));
    CHECK(value.result == 0);
    WORKS(morris_moves(db, rules, "a3,b3,c3 a2,b2,c2 w", &move, 1, &count));
    CHECK(count == 1 && strcmp(move.text, "pass") == 0);
}

static void a_position_is_printed_without_tables(void) {
    char text[MORRIS_POSITION_SIZE] = "d6 f4";
    WORKS(morris_position(NULL, text, text, sizeof text));
    CHECK(strcmp(text, "d6 f4 8 8 w") == 0 && *morris_notes() == '\0');
    FAILS(morris_position(NULL, "d6 f4", text, 11), INPUT, "takes 12 bytes");
    WORKS(morris_position("five,same-stone=no", "a1,b2,e5 a5,c4,d2 w a1-c1", text, sizeof text));
    CHECK(strcmp(text, "b2,c1,e5 a5,c4,d2 0 0 b resting=c1") == 0);
    WORKS(morris_position(NULL, "[Rules \"nine,flying=no\"]\n1. d6 f4", text, sizeof text));
    CHECK(strstr(morris_notes(), "flying=no") != NULL);
}

static void errors_name_their_cause(void) {
    MorrisValue value;
    size_t count;
    FAILS(morris_probe(db, "six", "", &value), MISSING, "morris solve");
    FAILS(morris_probe(db, "five,stones=3", "", &value), DAMAGED, "damaged");
    FAILS(morris_probe(db, "ten", "", &value), INPUT, "ten");
    FAILS(morris_probe(db, "three", "b2 b2", &value), INPUT, "b2");
    FAILS(morris_probe(db, "three", "\xff", &value), INPUT, "`position` is not UTF-8");
    FAILS(morris_probe(NULL, "three", "", &value), INPUT, "`db` is NULL");
    FAILS(morris_probe(db, "three", NULL, &value), INPUT, "`position` is NULL");
    FAILS(morris_probe(db, "three", "", NULL), INPUT, "`value` is NULL");
    FAILS(morris_moves(db, "three", "", NULL, 1, &count), INPUT, "`moves` is NULL");

    MorrisDatabase *other = db;
    FAILS(morris_open("/dev/null", &other), IO, "/dev/null");
    CHECK(other == NULL);
    FAILS(morris_open("no/such/folder", &other), MISSING, "there is no directory");
    FAILS(morris_open("", &other), INPUT, "empty");
    FAILS(morris_open(NULL, NULL), INPUT, "`db` is NULL");
    morris_close(NULL);
}

static void a_game_ends_by_repetition_and_needs_no_tables(void) {
    MorrisGame *game;
    MorrisState state;
    MorrisMove move;
    size_t count;
    WORKS(morris_game_new("nine,stones=3", "a1 g7 b2 f6 c3 e5 a1-a4 g7-g4 a4-a1 g4-g7 a1-a4 g7-g4 a4-a1", &game));
    WORKS(morris_game_choose(game, NULL, 5, 7, MORRIS_NO_LIMIT, &move));
    CHECK(move.value.result == MORRIS_UNKNOWN);
    FAILS(morris_game_choose(game, NULL, 6, 7, MORRIS_NO_LIMIT, &move), INPUT, "level 6 needs tables");
    FAILS(morris_game_choose(game, NULL, 5, 7, -2, &move), INPUT, "`milliseconds` is -2");
    FAILS(morris_game_play(game, "a1-a4"), INPUT, "cannot be played");
    WORKS(morris_game_play(game, "g4-g7"));
    WORKS(morris_game_state(game, &state));
    WORKS(morris_game_moves(game, NULL, 0, &count));
    CHECK(state.reason == MORRIS_REASON_REPETITION && state.winner == MORRIS_SIDE_NONE && state.clock == 8 && count == 0);
    WORKS(morris_game_undo(game));
    WORKS(morris_game_state(game, &state));
    CHECK(state.reason == MORRIS_REASON_NONE && state.to_move == MORRIS_SIDE_BLACK);
    CHECK(strcmp(state.stones[MORRIS_SIDE_BLACK], "e5,f6,g4") == 0);
    morris_game_free(game);

    WORKS(morris_game_new("three", "", &game));
    FAILS(morris_game_undo(game), INPUT, "no move");
    WORKS(morris_game_choose(game, db, 10, 7, 0, &move));
    CHECK(strcmp(move.text, "b2") == 0 && move.value.result == 1);
    morris_game_free(game);
}

static FILE *open_table(void *folder, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    return fopen(path, "rb");
}

static int64_t size_of_table(void *folder, const char *name) {
    FILE *file = open_table(folder, name);
    if (!file) return -1;
    int64_t size = fseek(file, 0, SEEK_END) ? -2 : ftell(file);
    fclose(file);
    return size;
}

static int32_t read_table(void *folder, const char *name, uint64_t offset, uint8_t *buffer, size_t length) {
    FILE *file = strstr(name, "-pass-") ? NULL : open_table(folder, name);
    if (!file) return 13;
    int failed = fseek(file, (long)offset, SEEK_SET) || fread(buffer, 1, length, file) != length;
    fclose(file);
    return failed;
}

static void the_caller_can_read_the_tables(void) {
    MorrisReader reader = {getenv("MORRIS_DB"), size_of_table, read_table};
    MorrisDatabase *own;
    MorrisValue value;
    WORKS(morris_open_reader(&reader, &own));
    WORKS(morris_probe(own, "three", "b2", &value));
    CHECK(value.result == -1 && value.plies == 8);
    FAILS(morris_probe(own, "six", "", &value), MISSING, "is missing");
    FAILS(morris_probe(own, "three,blocked=pass,no-capture-limit=4", "", &value), IO, "`read` has given 13");
    morris_close(own);
    reader.read = NULL;
    FAILS(morris_open_reader(&reader, &own), INPUT, "`read` is NULL");
}

static void *probe_on_another_thread(void *unused) {
    values_are_for_the_side_to_move();
    return unused;
}

static void each_thread_has_its_own_error(void) {
    MorrisValue value;
    pthread_t thread;
    FAILS(morris_probe(db, "ten", "", &value), INPUT, "ten");
    CHECK(pthread_create(&thread, NULL, probe_on_another_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(strstr(morris_error(), "ten") != NULL);
}

int main(void) {
    WORKS(morris_open(NULL, &db));
    values_are_for_the_side_to_move();
    moves_come_best_first_and_keep_to_their_room();
    the_opponent_wins_a_won_game();
    the_clock_and_passes_are_understood();
    a_position_is_printed_without_tables();
    errors_name_their_cause();
    a_game_ends_by_repetition_and_needs_no_tables();
    the_caller_can_read_the_tables();
    each_thread_has_its_own_error();
    morris_close(db);
    puts("the C interface works");
    return 0;
}
