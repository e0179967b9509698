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
    FAILS(morris_open("", &other), INPUT, "empty");
    FAILS(morris_open(NULL, NULL), INPUT, "`db` is NULL");
    morris_close(NULL);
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
    each_thread_has_its_own_error();
    morris_close(db);
    puts("the C interface works");
    return 0;
}
