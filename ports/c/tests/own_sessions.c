// Games of the caller's own in all three modes.

#include "own.h"

static MEMORY(memory, LOCKBALL_SIMULATION_SIZE);

static const LockballSimulation *tally_game(void) {
    const LockballDescription description = tally();
    return simulation_of(memory, &description);
}

static const State *confirmed(const Machine *machine) { return view_of(machine).confirmed_state; }

static void set(const Machine *machine, Input input) { GIVES(OK, lockball_own_set_input(machine->session, 0, &input, sizeof input)); }

// Three times it taps a button between two ticks, gives an order, and gives a command.
static void play(Machine *machine, const LockballNotice *notice) {
    if (notice->kind != LOCKBALL_NOTICE_KIND_NEED_INPUT) return;
    if (machine->inputs % 20 == 0 && machine->inputs <= 60) {
        const LockballCommand gift = {.kind = LOCKBALL_CUSTOM, .length = 2, .bytes = {5}};
        set(machine, (Input){.buttons = 0x100});
        set(machine, (Input){0});
        set(machine, (Input){.order = 70000});
        GIVES(OK, lockball_session_command(machine->session, &gift));
    } else {
        set(machine, (Input){.stick = (int8_t)(machine->inputs / 7 % 3), .jump = machine->inputs / 9 % 2 == 1});
    }
}

static void expect_both_played(const Machine *machines, uint32_t count) {
    const State *end = confirmed(machines);
    EXPECT(end->tick == LENGTH && end->presses[0] == 3 && end->presses[1] == 3 && end->orders == 6 * 70000 && end->gifts == 3030);
    for (const Machine *machine = machines; machine < machines + count; machine++) {
        EXPECT(view_of(machine).confirmed_hash == view_of(machines).confirmed_hash && machine->desyncs == 0);
    }
    EXPECT(machines->confirmed_events == 3 && machines->event_sum == 597);
}

static void peers_agree(uint32_t prediction_window, const LockballCapacity *capacity) {
    const LockballSimulation *game = tally_game();
    const LockballSessionOptions options = {.capacity = capacity};
    const State start = tally_start();
    Machine machines[2];
    LockballStats stats;
    uint64_t hash = 0;
    for (uint32_t index = 0; index < 2; index++) {
        start_peer(&machines[index], game, &start, sizeof start, (LockballPeerSettings){index, 2, 0, 2, prediction_window, 0}, &options);
        machines[index].on_notice = play;
    }
    play_out(machines, 2);
    expect_both_played(machines, 2);
    GIVES(OK, lockball_session_stats(machines->session, &stats));
    GIVES(OK, lockball_state_hash(game, confirmed(machines), sizeof start, &hash));
    EXPECT((stats.rollbacks > 0) == (prediction_window > 0) && hash == view_of(machines).confirmed_hash);
    destroy(machines, 2);
}

static void a_client_joins_late_and_takes_over_from_the_bot(void) {
    const State start = tally_start();
    Machine machines[3];
    start_served(machines, 3, tally_game(), &start, sizeof start);
    machines[1].on_notice = machines[2].on_notice = play;
    machines[2].first_frame = 100;
    play_out(machines, 3);
    expect_both_played(machines, 3);
    EXPECT(confirmed(machines)->units[1].hp > 11 * 80);
    destroy(machines, 3);
}

static void a_peer_joins_late(void) {
    const LockballSimulation *game = tally_game();
    const LockballSessionOptions options = {.late_peers = 2};
    const State start = tally_start();
    Machine machines[2];
    for (uint32_t index = 0; index < 2; index++) {
        start_peer(&machines[index], game, &start, sizeof start, (LockballPeerSettings){index, 2, 0, 2, 10, 0}, index ? NULL : &options);
        machines[index].on_notice = play;
    }
    machines[1].first_frame = 60;
    play_out(machines, 2);
    expect_both_played(machines, 2);
    destroy(machines, 2);
}

static void expect_difference(const Machine *machine, const char *name, const char *ours, const char *theirs) {
    LockballDifference fields[2];
    size_t count = 0;
    GIVES(OK, lockball_session_differences(machine->session, fields, 2, &count));
    EXPECT(machine->evidence == 1 && count == 1 && strcmp(fields->name, name) == 0);
    EXPECT(strcmp(fields->ours, ours) == 0 && strcmp(fields->theirs, theirs) == 0);
}

static void a_desync_is_named_and_a_client_repaired(void) {
    const LockballSimulation *game = tally_game();
    const State start = tally_start();
    Machine machines[2];
    size_t count = 0;
    start_served(machines, 2, game, &start, sizeof start);
    LockballText why;
    const char *unknown[] = {"", "units", "units[4].hp", "units[3]", "tiles[1]", "tick[0]", "turn", "units[3].hp.x"};
    for (size_t index = 0; index < LOCKBALL_COUNT(unknown); index++) {
        GIVES(ARGUMENT, lockball_own_corrupt_at(machines[1].session, 100, unknown[index], &why));
    }
    EXPECT(strstr(why.text, "no single number named units[3].hp.x") != NULL);
    GIVES(ARGUMENT, lockball_own_corrupt_at(machines[0].session, 100, "tick", NULL));
    GIVES(EMPTY, lockball_session_differences(machines[1].session, NULL, 0, &count));
    GIVES(OK, lockball_own_corrupt_at(machines[1].session, 100, "tiles[1][2]", NULL));
    play_out(machines, 2);
    expect_difference(&machines[1], "tiles[1][2]", "1", "0");
    EXPECT(view_of(&machines[1]).confirmed_hash == view_of(machines).confirmed_hash);
    destroy(machines, 2);

    for (uint32_t index = 0; index < 2; index++) {
        start_peer(&machines[index], game, &start, sizeof start, (LockballPeerSettings){index, 2, 0, 2, 10, 0}, NULL);
    }
    GIVES(OK, lockball_own_corrupt_at(machines[1].session, 100, "units[3].position.y", NULL));
    play_out(machines, 2);
    expect_difference(machines, "units[3].position.y", "0", "0.00002");
    destroy(machines, 2);
}

static void play_twice(Machine *machine, const LockballNotice *notice) {
    State start = tally_start();
    start.gifts = 7;
    if (notice->kind != LOCKBALL_NOTICE_KIND_MATCH_OVER) return;
    if (machine->matches_over == 1) GIVES(OK, lockball_own_rematch(machine->session, &start, sizeof start));
    if (machine->matches_over == 2) GIVES(OK, lockball_session_leave(machine->session));
}

static void peers_play_again(void) {
    const LockballSimulation *game = tally_game();
    const LockballSessionOptions options = {.rematches = true};
    const State start = tally_start();
    Machine machines[2];
    for (uint32_t index = 0; index < 2; index++) {
        start_peer(&machines[index], game, &start, sizeof start, (LockballPeerSettings){index, 2, 0, 2, 10, 0}, &options);
        machines[index].on_notice = play_twice;
    }
    play_out(machines, 2);
    EXPECT(view_of(machines).match_number == 2 && confirmed(machines)->gifts == 7 && machines->confirmed_events == 6);
    destroy(machines, 2);
}

static void another_version_is_refused_and_calls_keep_to_their_game(void) {
    static MEMORY(later_memory, LOCKBALL_SIMULATION_SIZE);
    LockballDescription later = tally();
    later.revision = 1;
    const LockballSimulation *games[] = {tally_game(), simulation_of(later_memory, &later)};
    const State start = tally_start();
    const LockballInput throttle = {.throttle = 1};
    Machine machines[2];
    LockballText ending;
    for (uint32_t index = 0; index < 2; index++) {
        start_peer(&machines[index], games[index], &start, sizeof start, (LockballPeerSettings){index, 2, 0, 2, 10, 0}, NULL);
    }
    GIVES(ARGUMENT, lockball_session_set_input(machines->session, &throttle));
    GIVES(ARGUMENT, lockball_own_set_input(machines->session, 0, &start, sizeof(Input) + 1));
    EXPECT(view_of(machines).predicted == NULL && view_of(machines).game == NULL);
    play_out(machines, 2);
    GIVES(OK, lockball_session_ending(machines->session, &ending));
    EXPECT(strstr(ending.text, "revision") != NULL && confirmed(machines)->tick == 0);
    destroy(machines, 2);
}

void test_own_sessions(void) {
    const LockballCapacity small = {.players = 2, .window = 12};
    peers_agree(0, NULL);
    peers_agree(10, NULL);
    peers_agree(10, &small);
    a_client_joins_late_and_takes_over_from_the_bot();
    a_peer_joins_late();
    a_desync_is_named_and_a_client_repaired();
    peers_play_again();
    another_version_is_refused_and_calls_keep_to_their_game();
}
