// api_test RULES ARENA, with files from `lockball rules --binary --rule gravity=325` and `lockball arena bake`.
// It prints the conformance report.
// `api_test sockets` tests the sockets alone, since valgrind takes the cipher's tags for uninitialised.

#include "check.h"

void expect(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
        exit(EXIT_FAILURE);
    }
}

const LockballGame *standard_game(void) {
    static LockballGame *game;
    if (game == NULL) {
        static MEMORY(memory, LOCKBALL_GAME_SIZE);
        GIVES(OK, lockball_game_init(memory, sizeof memory, NULL, NULL, 0, &game, NULL));
    }
    return game;
}

LockballWorld *kickoff(void *memory) {
    const LockballSeat seats[] = {{LOCKBALL_BLUE, 0}, {LOCKBALL_ORANGE, 1}};
    LockballWorld *world = NULL;
    GIVES(OK, lockball_world_kickoff(memory, LOCKBALL_WORLD_SIZE, standard_game(), seats, 2, 1, &world));
    return world;
}

uint64_t hash_of(const LockballWorld *world) {
    uint64_t hash = 0;
    GIVES(OK, lockball_world_hash(world, &hash));
    return hash;
}

static void every_status_has_a_message_of_its_own(void) {
    for (uint32_t status = 0; status <= LOCKBALL_STATUS_EMPTY; status++) {
        for (uint32_t other = status + 1; other <= LOCKBALL_STATUS_EMPTY + 1; other++) {
            EXPECT(strcmp(lockball_status_message(status), lockball_status_message(other)) != 0);
        }
    }
}

int main(int argc, char **argv) {
#ifdef LOCKBALL_SOCKETS
    if (argc == 2 && strcmp(argv[1], "sockets") == 0) {
        test_sockets();
        return EXIT_SUCCESS;
    }
#endif
    EXPECT(argc == 3);
    every_status_has_a_message_of_its_own();
    test_games(argv[1], argv[2]);
    test_worlds();
    test_states();
    test_modes();
    test_sessions();
    test_own_fields();
    test_own_sessions();
    test_own_heap();
    test_own_scene();
#ifndef LOCKBALL_NO_REPLAYS
    test_replays(argv[1]);
#endif
    test_drawing(argv[2]);
    test_maths();
    test_rigid_bodies(argv[2]);

    LockballText report;
    GIVES(NULL, lockball_conformance_run(NULL, NULL));
    GIVES(OK, lockball_conformance_run(&report, NULL));
    puts(report.text);
    return EXIT_SUCCESS;
}
