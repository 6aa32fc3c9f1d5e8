// Recording sessions, and reading their files. They are written beside the file of rules that the tests are given.

#include "own.h"

#ifndef LOCKBALL_NO_REPLAYS

static char paths[3][4096];

static LockballReplay *opened(const char *path, LockballReplayInfo *info) {
    LockballReplay *replay = NULL;
    GIVES(OK, lockball_replay_open(path, &replay, NULL));
    GIVES(OK, lockball_replay_info(replay, info));
    return replay;
}

static void leave_after_a_while(Machine *machine, const LockballNotice *notice) {
    const LockballInput input = {.throttle = 127};
    if (notice->kind == LOCKBALL_NOTICE_KIND_NEED_INPUT) GIVES(OK, lockball_session_set_input(machine->session, &input));
    if (notice->kind == LOCKBALL_NOTICE_KIND_CONFIRMED && notice->tick == 500) GIVES(OK, lockball_session_leave(machine->session));
}

static void car_soccer_is_recorded_sought_verified_and_shown(void) {
    static MEMORY(session_memory, LOCKBALL_SESSION_SIZE);
    static MEMORY(game_memory, LOCKBALL_GAME_SIZE);
    MEMORY(world_memory, LOCKBALL_WORLD_SIZE);
    const LockballPeerSettings settings = {.players = 1};
    const LockballSessionOptions options = {.names = {"Ada"}};
    Machine alone = {.on_notice = leave_after_a_while};
    LockballText text;
    GIVES(OK, lockball_peer_init_with(session_memory, sizeof session_memory, standard_game(), kickoff(world_memory), &settings,
                                      &options, NULL, 0, &alone.session, NULL));
    GIVES(OK, lockball_session_record(alone.session, paths[0], "here", NULL));
    GIVES(REFUSED, lockball_session_record(alone.session, paths[1], NULL, NULL));
    play_out(&alone, 1);

    // The session was not destroyed, and its file is complete.
    LockballReplayInfo info;
    LockballReplay *replay = opened(paths[0], &info);
    LockballGame *game = NULL;
    LockballWorld *world = NULL;
    EXPECT(info.is_car_soccer && !info.is_partial && info.players == 2 && info.last_tick == view_of(&alone).confirmed_tick);
    GIVES(OK, lockball_replay_name(replay, 0, &text));
    EXPECT(strcmp(text.text, "Ada") == 0);
    GIVES(OK, lockball_replay_game(game_memory, sizeof game_memory, replay, NULL, 0, &game, NULL));
    GIVES(OK, lockball_replay_verify(replay, game, NULL));
    GIVES(REPLAY, lockball_replay_seek(world_memory, sizeof world_memory, replay, game, info.last_tick + 1, &world, NULL));
    GIVES(OK, lockball_replay_seek(world_memory, sizeof world_memory, replay, game, info.last_tick, &world, NULL));
    EXPECT(hash_of(world) == view_of(&alone).confirmed_hash);

    GIVES(IO, lockball_replay_write_page(replay, NULL, 0, paths[0], NULL));
    GIVES(OK, lockball_replay_write_page(replay, NULL, 0, paths[2], NULL));
    GIVES(OK, lockball_replay_close(replay));
    GIVES(REPLAY, lockball_replay_open(paths[2], &replay, &text));
    FILE *page = fopen(paths[2], "r");
    EXPECT(page && fgets(text.text, sizeof text.text, page) && strstr(text.text, "html") && fclose(page) == 0);
    EXPECT(remove(paths[0]) == 0 && remove(paths[2]) == 0);
    GIVES(IO, lockball_replay_open(paths[0], &replay, &text));
}

// The confirmed state may have moved on before its notice is given, and that tick must not be recorded twice.
static void record_between_notices(Machine *machine, const LockballNotice *notice) {
    if (notice->kind == LOCKBALL_NOTICE_KIND_STEPPED && view_of(machine).confirmed_tick >= 50 && machine->matches_over++ == 0) {
        GIVES(OK, lockball_session_record(machine->session, paths[0], NULL, NULL));
    }
}

static void a_game_of_your_own_is_recorded_from_any_moment(void) {
    static MEMORY(memory, LOCKBALL_SIMULATION_SIZE);
    static MEMORY(other_memory, LOCKBALL_SIMULATION_SIZE);
    LockballDescription description = tally();
    const LockballSimulation *game = simulation_of(memory, &description);
    description.name = "another";
    const LockballSimulation *other = simulation_of(other_memory, &description);
    State state = tally_start();
    Machine machines[3];
    LockballText why;
    start_served(machines, 3, game, &state, sizeof state);
    machines[0].on_notice = record_between_notices, machines[2].first_frame = 100;
    GIVES(OK, lockball_session_record(machines[2].session, paths[1], NULL, NULL));
    GIVES(IO, lockball_session_record(machines[1].session, paths[1], NULL, &why));
    EXPECT(strstr(why.text, "exists") != NULL);
    play_out(machines, 3);

    for (int index = 0; index < 2; index++) {
        LockballReplayInfo info;
        LockballReplay *replay = opened(paths[index], &info);
        EXPECT(!info.is_car_soccer && info.tick_rate == 60 && info.first_tick >= 50 && info.last_tick == LENGTH);
        GIVES(OK, lockball_replay_verify_own(replay, game, NULL));
        GIVES(REPLAY, lockball_replay_verify_own(replay, other, NULL));
        GIVES(REPLAY, lockball_replay_write_page(replay, NULL, 0, paths[2], NULL));
        GIVES(OK, lockball_replay_seek_own(replay, game, 250, &state, sizeof state, NULL));
        EXPECT(state.tick == 250 && state.wide < 0);
        GIVES(OK, lockball_replay_close(replay));
        EXPECT(remove(paths[index]) == 0);
    }
    destroy(machines, 3);

    // A client that never joins leaves no file.
    start_served(machines, 2, game, &state, sizeof state);
    GIVES(OK, lockball_session_record(machines[1].session, paths[1], NULL, NULL));
    destroy(machines, 2);
    EXPECT(remove(paths[1]) != 0);
}

void test_replays(const char *beside) {
    const char *endings[] = {"first.lockball", "second.lockball", "html"};
    for (int index = 0; index < 3; index++) {
        snprintf(paths[index], sizeof paths[index], "%s.%s", beside, endings[index]);
        remove(paths[index]);
    }
    car_soccer_is_recorded_sought_verified_and_shown();
    a_game_of_your_own_is_recorded_from_any_moment();
}

#endif
