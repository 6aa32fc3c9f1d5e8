// A game of your own, under rollback: two squads move and shoot. ports/csharp/OwnGame is its twin, and plays against it.
//
//     own_game [A.lockball B.lockball]   two peers on a bad link, and again with a desync, which it can record
//     own_game --host | --join LINK      one peer on real sockets, in a build with LOCKBALL_SOCKETS

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lockball.h"

enum { PLAYERS = 2, SQUAD = 4, UNITS = PLAYERS * SQUAD, FULL_HP = 100, EVENT_FALLEN = 1 };

typedef struct { LockballVector position; int16_t hp; uint8_t reload; } Unit;
typedef struct { uint32_t tick; LockballRandom random; Unit units[UNITS]; } State;
typedef struct { int8_t x, y; bool fire; } Input;

static const LockballField unit_fields[] = {
    LOCKBALL_FIELD(Unit, position, LockballVector), LOCKBALL_FIELD(Unit, hp, int16_t), LOCKBALL_FIELD(Unit, reload, uint8_t)};
static const LockballField state_fields[] = {LOCKBALL_FIELD(State, tick, uint32_t),
    LOCKBALL_FIELD(State, random, LockballRandom), LOCKBALL_STRUCTS(State, units, Unit, unit_fields)};
static const LockballField input_fields[] = {
    LOCKBALL_FIELD(Input, x, int8_t), LOCKBALL_FIELD(Input, y, int8_t), LOCKBALL_FIELD(Input, fire, bool)};

// The context is the match's length in ticks.
static bool is_over(void *context, const void *state) { return ((const State *)state)->tick >= *(const uint32_t *)context; }

static void step(void *context, void *own_state, const void *inputs, LockballOwnEvents *events) {
    State *state = (State *)own_state;
    if (is_over(context, state)) return;
    state->tick++;
    for (int index = 0; index < UNITS; index++) {
        const Input *input = (const Input *)inputs + index / SQUAD;
        Unit *unit = &state->units[index], *target = &state->units[(index + SQUAD) % UNITS];
        const LockballDirection heading = lockball_vector_direction(lockball_vector_from_ints(input->x, input->y, 0));
        const LockballScalar speed = (index % SQUAD + 1) * LOCKBALL_SCALAR_ONE, range = 500 * LOCKBALL_SCALAR_ONE;
        unit->position = lockball_vector_add(unit->position, lockball_direction_times(heading, speed));
        if (unit->reload > 0) {
            unit->reload--;
        } else if (input->fire && !lockball_vector_longer_than(lockball_vector_sub(target->position, unit->position), range)) {
            unit->reload = 20;
            target->hp = (int16_t)(target->hp - (int)lockball_random_below(&state->random, 30));
            if (target->hp <= 0) {
                lockball_emit(events, EVENT_FALLEN, (index + SQUAD) % UNITS, 0);
                target->hp = (int16_t)(target->hp + FULL_HP);
            }
        }
    }
}

// Stands in for a gamepad.
static Input scripted(uint32_t slot, uint32_t tick) {
    const int x = (int)(tick / (17 + 6 * slot) % 3) - 1, y = (int)(tick / (29 - 4 * slot) % 3) - 1;
    return (Input){(int8_t)x, (int8_t)y, tick % 50 < 30};
}

static LockballText why;

// False ends a polling loop. Any error ends the program.
static bool check(LockballStatus status) {
    if (status != LOCKBALL_STATUS_OK && status != LOCKBALL_STATUS_EMPTY) {
        fprintf(stderr, "error: %s\n", why.text[0] ? why.text : lockball_status_message(status));
        exit(EXIT_FAILURE);
    }
    return status == LOCKBALL_STATUS_OK;
}

static const LockballSimulation *skirmish(uint32_t *length) {
    static uint64_t memory[LOCKBALL_SIMULATION_SIZE / 8];
    const LockballDescription description = {.name = "skirmish", .tick_rate = 60, .players = PLAYERS,
        .state = LOCKBALL_LAYOUT(State, state_fields), .input = LOCKBALL_LAYOUT(Input, input_fields),
        .context = length, .step = step, .is_over = is_over};
    LockballSimulation *game = NULL;
    check(lockball_simulation_init(memory, sizeof memory, &description, &game, &why));
    return game;
}

typedef struct { void *memory; LockballSession *session; uint32_t slot, inputs, fallen; bool has_ended; } Player;

static Player join(const LockballSimulation *game, uint32_t index) {
    State start = {.random = {7}};
    for (int unit = 0; unit < UNITS; unit++)
        start.units[unit] = (Unit){lockball_vector_from_ints(60 * unit, 0, 0), FULL_HP, 0};
    const LockballPeerSettings settings = {.index = index, .players = PLAYERS, .input_delay = 2, .prediction_window = 15};
    size_t size = 0;
    check(lockball_own_session_size(game, NULL, LOCKBALL_FULL_HISTORY, &size));
    Player player = {.memory = malloc(size), .slot = index};
    check(lockball_own_peer_init(player.memory, size, game, &start, sizeof start, &settings, NULL, &player.session, &why));
    return player;
}

// Runs the ticks that are due. A game would then draw the `predicted_state` of the session's view.
static void simulate(Player *player, uint64_t now_us) {
    LockballNotice notice;
    while (check(lockball_session_poll(player->session, now_us, &notice))) {
        if (notice.kind == LOCKBALL_NOTICE_KIND_NEED_INPUT) {
            const Input input = scripted(player->slot, player->inputs++);
            check(lockball_own_set_input(player->session, 0, &input, sizeof input));
        } else if (notice.kind == LOCKBALL_NOTICE_KIND_EVIDENCE) {
            LockballDifference field;
            size_t count = 0;
            check(lockball_session_differences(player->session, &field, 1, &count));
            if (count > 0) printf("desync in %s: %s != %s\n", field.name, field.ours, field.theirs);
        }
        player->fallen += notice.kind == LOCKBALL_NOTICE_KIND_EVENT_CONFIRMED;
        player->has_ended |= notice.kind == LOCKBALL_NOTICE_KIND_FINISHED || notice.kind == LOCKBALL_NOTICE_KIND_ABORTED;
    }
}

static void leave(Player *player) {
    LockballSessionView view;
    check(lockball_session_view(player->session, &view));
    printf("peer %" PRIu32 ": %" PRIu32 " fell in %" PRIu32 " ticks, hash %016" PRIx64 "\n", player->slot, player->fallen,
           ((const State *)view.confirmed_state)->tick, view.confirmed_hash);
    check(lockball_session_destroy(player->session, &why));
    free(player->memory);
}

static uint8_t message[LOCKBALL_MAX_MESSAGE];
static LockballEnvelope envelope;

// A round trip of 150 ms, 20 ms of jitter and 10% loss.
static void play_on_a_bad_link(Player players[PLAYERS]) {
    static uint64_t memory[LOCKBALL_NETWORK_SIZE / 8];
    static uint8_t in_flight[PLAYERS * LOCKBALL_STORAGE_PER_MACHINE];
    const LockballNetworkSettings link = {7, PLAYERS, 150, 20, 100};
    LockballNetwork *network = NULL;
    check(lockball_network_init(memory, sizeof memory, &link, in_flight, sizeof in_flight, &network, &why));
    while (!players[0].has_ended || !players[1].has_ended) {
        uint32_t index = 0;
        uint64_t now_us = 0;
        check(lockball_network_next_frame(network, &index, &now_us));
        LockballSession *session = players[index].session;
        while (check(lockball_network_receive(network, message, sizeof message, &envelope)))
            check(lockball_session_handle_message(session, now_us, envelope.address, message, envelope.length));
        simulate(&players[index], now_us);
        while (check(lockball_session_poll_transmit(session, now_us, message, sizeof message, &envelope)))
            check(lockball_network_send(network, message, &envelope));
    }
    for (int index = 0; index < PLAYERS; index++) leave(&players[index]);
}

#ifdef LOCKBALL_SOCKETS
// No call waits, so a game draws a frame in each turn of these loops. C99 cannot sleep, so they only spin.
static void play_online(const LockballSimulation *game, const char *invitation) {
    LockballTransport *transport = NULL;
    LockballLink link;
    if (invitation) {
        check(lockball_link_parse(invitation, &link, &why));
        check(lockball_lobby_join(&link, false, NULL, NULL, &transport, &why));
    } else {
        LockballLobby *lobby = NULL;
        check(lockball_lobby_open("127.0.0.1:0", PLAYERS, 0, &lobby, &link, &why));
        puts(link.text);
        fflush(stdout);
        for (uint32_t awaited = 1; awaited > 0;) check(lockball_lobby_poll(lobby, &awaited));
        check(lockball_lobby_start(lobby, NULL, 0, &transport, &why));
        check(lockball_lobby_close(lobby, 0));
    }
    while (!check(lockball_transport_poll(transport, &why))) {}
    LockballSeating seating;
    check(lockball_transport_seating(transport, &seating));
    Player player = join(game, seating.index);
    for (uint64_t now_us = 0; !player.has_ended && check(lockball_transport_now(transport, &now_us));) {
        while (check(lockball_transport_receive(transport, message, sizeof message, &envelope)))
            check(lockball_session_handle_message(player.session, now_us, envelope.address, message, envelope.length));
        simulate(&player, now_us);
        while (check(lockball_session_poll_transmit(player.session, now_us, message, sizeof message, &envelope)))
            check(lockball_transport_send(transport, message, &envelope));
    }
    leave(&player);
    check(lockball_transport_close(transport, 2000));
}
#endif

int main(int argc, char **argv) {
    uint32_t length = 480;
    const LockballSimulation *game = skirmish(&length);
    if (argc > 1 && (argc != 3 || argv[1][0] == '-')) {
#ifdef LOCKBALL_SOCKETS
        if (strcmp(argv[1], argc == 2 ? "--host" : "--join") == 0) return play_online(game, argv[2]), EXIT_SUCCESS;
#endif
        return fputs("usage: own_game [A.lockball B.lockball], or with LOCKBALL_SOCKETS: --host, --join LINK\n", stderr), 2;
    }
    Player players[PLAYERS];
    for (uint32_t index = 0; index < PLAYERS; index++) players[index] = join(game, index);
    play_on_a_bad_link(players);

    for (uint32_t index = 0; index < PLAYERS; index++) players[index] = join(game, index);
    check(lockball_own_corrupt_at(players[1].session, 200, "units[3].hp", &why));
#ifndef LOCKBALL_NO_REPLAYS
    for (int index = 0; index + 1 < argc; index++)
        check(lockball_session_record(players[index].session, argv[index + 1], NULL, &why));
#endif
    play_on_a_bad_link(players);
    return EXIT_SUCCESS;
}
