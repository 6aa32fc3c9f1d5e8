// A game, and machines that play it.

#include "own.h"

static const LockballField unit_fields[] = {LOCKBALL_FIELD(Unit, kind, uint8_t), LOCKBALL_FIELD(Unit, hp, int32_t),
                                            LOCKBALL_FIELD(Unit, is_alive, bool), LOCKBALL_FIELD(Unit, position, LockballVector)};
static const LockballField state_fields[] = {
    LOCKBALL_FIELD(State, tick, uint32_t),      LOCKBALL_FIELD(State, tiny, int8_t),
    LOCKBALL_ARRAY(State, presses, uint16_t),   LOCKBALL_FIELD(State, wide, int64_t),
    LOCKBALL_STRUCTS(State, units, Unit, unit_fields), LOCKBALL_GRID(State, tiles, uint8_t),
    LOCKBALL_FIELD(State, turn, LockballQuaternion), LOCKBALL_FIELD(State, angle, LockballGain),
    LOCKBALL_FIELD(State, random, LockballRandom), LOCKBALL_FIELD(State, gifts, int16_t),
    LOCKBALL_FIELD(State, orders, uint64_t),    LOCKBALL_ARRAY(State, held, uint16_t)};
static const LockballField input_fields[] = {LOCKBALL_FIELD(Input, stick, int8_t), LOCKBALL_BUTTONS(Input, buttons, uint16_t),
                                             LOCKBALL_FIELD(Input, order, int32_t), LOCKBALL_FIELD(Input, jump, bool)};

static bool is_over(void *context, const void *state) {
    (void)context;
    return ((const State *)state)->tick >= LENGTH;
}

static bool is_valid(void *context, const void *state) {
    (void)context;
    return ((const State *)state)->tiny != 99;
}

static void step(void *context, void *own, const void *inputs, LockballOwnEvents *events) {
    State *state = own;
    if (is_over(context, state)) return;
    state->tick++;
    for (int slot = 0; slot < 2; slot++) {
        const Input *input = (const Input *)inputs + slot;
        state->units[slot].hp += input->stick + input->jump;
        state->wide -= lockball_random_next(&state->random);
        state->orders += (uint32_t)input->order;
        if (input->buttons & ~state->held[slot] & 0x100) state->presses[slot]++;
        state->held[slot] = input->buttons;
    }
    if (state->tick % 100 == 0) lockball_emit(events, 1, -2, (int32_t)state->tick);
}

static void apply_command(void *context, void *own, uint8_t sender, const uint8_t *bytes, size_t length) {
    State *state = own;
    (void)context;
    if (length == 2) state->gifts = (int16_t)(state->gifts + bytes[0] + 1000 * sender);
}

static void bot_input(void *context, const void *state, uint32_t slot, void *input) {
    (void)context, (void)state;
    ((Input *)input)->stick = (int8_t)(10 + slot);
}

static void guess_input(void *context, void *input) {
    (void)context;
    ((Input *)input)->order = 0;
}

LockballDescription tally(void) {
    return (LockballDescription){.name = "tally", .tick_rate = 60, .players = 2,
                                 .state = LOCKBALL_LAYOUT(State, state_fields), .input = LOCKBALL_LAYOUT(Input, input_fields),
                                 .step = step, .is_over = is_over, .is_valid = is_valid, .apply_command = apply_command,
                                 .bot_input = bot_input, .guess_input = guess_input};
}

State tally_start(void) { return (State){.tiny = -3, .turn = {0, 0, 0, LOCKBALL_UNIT_ONE}, .random = {0x0102030405060708u}}; }

const LockballSimulation *simulation_of(void *memory, const LockballDescription *description) {
    LockballSimulation *game = NULL;
    GIVES(OK, lockball_simulation_init(memory, LOCKBALL_SIMULATION_SIZE, description, &game, NULL));
    return game;
}

static size_t allocate(Machine *machine, const LockballSimulation *game, const LockballSessionOptions *options) {
    size_t size = 0;
    GIVES(OK, lockball_own_session_size(game, options ? options->capacity : NULL, 64, &size));
    *machine = (Machine){.memory = malloc(size)};
    return size;
}

void start_peer(Machine *machine, const LockballSimulation *game, const void *start, size_t size,
                LockballPeerSettings settings, const LockballSessionOptions *options) {
    const size_t bytes = allocate(machine, game, options);
    GIVES(OK, lockball_own_peer_init(machine->memory, bytes, game, start, size, &settings, options, &machine->session, NULL));
}

void start_served(Machine *machines, uint32_t count, const LockballSimulation *game, const void *start, size_t size) {
    const LockballServerSettings served = {.key = {1}, .wait_for = 1};
    const LockballSessionOptions options = {.players_may_command = true};
    const size_t bytes = allocate(machines, game, NULL);
    GIVES(OK, lockball_own_server_init(machines->memory, bytes, game, start, size, &served, &options, &machines->session, NULL));
    for (Machine *client = machines + 1; client < machines + count; client++) {
        const LockballClientSettings settings = {.key = {1}, .ticket = {(uint8_t)(client - machines)}};
        allocate(client, game, NULL);
        GIVES(OK, lockball_own_client_init(client->memory, bytes, game, start, size, &settings, NULL, &client->session, NULL));
    }
}

static void count_notice(Machine *machine, const LockballNotice *notice) {
    const LockballOwnEvent event = notice->own_event;
    machine->inputs += notice->kind == LOCKBALL_NOTICE_KIND_NEED_INPUT;
    machine->desyncs += notice->kind == LOCKBALL_NOTICE_KIND_DESYNC;
    machine->evidence += notice->kind == LOCKBALL_NOTICE_KIND_EVIDENCE;
    machine->matches_over += notice->kind == LOCKBALL_NOTICE_KIND_MATCH_OVER;
    machine->has_ended |= notice->kind == LOCKBALL_NOTICE_KIND_FINISHED || notice->kind == LOCKBALL_NOTICE_KIND_ABORTED;
    if (notice->kind == LOCKBALL_NOTICE_KIND_EVENT_CONFIRMED) {
        machine->confirmed_events++;
        machine->event_sum += event.kind + event.subject + event.amount;
    }
    if (machine->on_notice) machine->on_notice(machine, notice);
}

void play_out(Machine *machines, uint32_t count) {
    static MEMORY(memory, LOCKBALL_NETWORK_SIZE);
    static uint8_t in_flight[MOST_MACHINES * LOCKBALL_STORAGE_PER_MACHINE], message[LOCKBALL_MAX_MESSAGE];
    const LockballNetworkSettings link = {5, count, 100, 10, 50};
    LockballNetwork *network = NULL;
    GIVES(OK, lockball_network_init(memory, sizeof memory, &link, in_flight, sizeof in_flight, &network, NULL));
    for (uint32_t frame = 0, ended = 0; ended < count; frame++) {
        uint32_t index = 0;
        uint64_t now = 0;
        LockballEnvelope envelope;
        LockballNotice notice;
        EXPECT(frame < 20 * LENGTH * count);
        GIVES(OK, lockball_network_next_frame(network, &index, &now));
        Machine *machine = &machines[index];
        const bool is_running = frame / count >= machine->first_frame, had_ended = machine->has_ended;
        while (lockball_network_receive(network, message, sizeof message, &envelope) == LOCKBALL_STATUS_OK) {
            if (is_running) GIVES(OK, lockball_session_handle_message(machine->session, now, envelope.address, message, envelope.length));
        }
        if (!is_running) continue;
        while (lockball_session_poll(machine->session, now, &notice) == LOCKBALL_STATUS_OK) count_notice(machine, &notice);
        while (lockball_session_poll_transmit(machine->session, now, message, sizeof message, &envelope) == LOCKBALL_STATUS_OK) {
            GIVES(OK, lockball_network_send(network, message, &envelope));
        }
        ended += machine->has_ended && !had_ended;
    }
}

LockballSessionView view_of(const Machine *machine) {
    LockballSessionView view;
    GIVES(OK, lockball_session_view(machine->session, &view));
    return view;
}

void destroy(Machine *machines, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        GIVES(OK, lockball_session_destroy(machines[index].session, NULL));
        free(machines[index].memory);
    }
}
