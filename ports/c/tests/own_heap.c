// A game whose state is on the heap, and which saves and loads it itself.

#include "own.h"

// It grows by a byte on every tick.
typedef struct { uint8_t *bytes; size_t length; } Log;
typedef struct { size_t last_length; long allocations; } Context;

static bool resize(Context *context, Log *log, size_t length) {
    context->allocations += log->bytes == NULL;
    log->bytes = realloc(log->bytes, length + 1);
    log->length = length;
    return log->bytes != NULL;
}

static bool is_over(void *context, const void *log) { return ((const Log *)log)->length >= ((const Context *)context)->last_length; }

static void step(void *context, void *state, const void *inputs, LockballOwnEvents *events) {
    Log *log = state;
    (void)events;
    if (is_over(context, log)) return;
    EXPECT(resize(context, log, log->length + 1));
    log->bytes[log->length - 1] = (uint8_t)(((const Input *)inputs)[0].stick + ((const Input *)inputs)[1].stick);
}

static size_t save(void *context, const void *state, uint8_t *buffer, size_t capacity) {
    const Log *log = state;
    (void)context;
    if (log->length <= capacity) memcpy(buffer, log->bytes, log->length);
    return log->length;
}

static bool load(void *context, void *state, const uint8_t *bytes, size_t length) {
    if (!resize(context, state, length)) return false;
    memcpy(((Log *)state)->bytes, bytes, length);
    return true;
}

static void release(void *context, void *state) {
    ((Context *)context)->allocations -= ((Log *)state)->bytes != NULL;
    free(((Log *)state)->bytes);
}

static const LockballSimulation *logging(Context *context, size_t saved_bytes) {
    static MEMORY(memory, LOCKBALL_SIMULATION_SIZE);
    const LockballDescription description = {
        .name = "log", .tick_rate = 60, .players = 2, .state = {.bytes = sizeof(Log)}, .input = tally().input, .context = context,
        .step = step, .is_over = is_over, .saved_bytes = saved_bytes, .save = save, .load = load, .release = release};
    return simulation_of(memory, &description);
}

static void steer(Machine *machine, const LockballNotice *notice) {
    const Input input = {.stick = (int8_t)(machine->inputs / 5 % 50)};
    if (notice->kind == LOCKBALL_NOTICE_KIND_NEED_INPUT) GIVES(OK, lockball_own_set_input(machine->session, 0, &input, sizeof input));
}

static void it_is_served_to_a_latecomer_and_freed(size_t first_length) {
    Context context = {first_length + LENGTH, 0};
    const Log start = {calloc(first_length, 1), first_length};
    Machine machines[3];
    start_served(machines, 3, logging(&context, context.last_length), &start, sizeof start);
    machines[1].on_notice = machines[2].on_notice = steer;
    machines[2].first_frame = 100;
    play_out(machines, 3);
    const Log *served = view_of(machines).confirmed_state, *late = view_of(&machines[2]).confirmed_state;
    EXPECT(late->length == context.last_length && memcmp(served->bytes, late->bytes, late->length) == 0);
    EXPECT(late->bytes[late->length - 1] > 0 && machines[2].desyncs == 0 && context.allocations > 0);
    destroy(machines, 3);
    EXPECT(context.allocations == 0);
    free(start.bytes);
}

static void a_state_that_outgrows_its_saved_bytes_is_an_error(void) {
    Context context = {100, 0};
    uint8_t first = 0;
    const Log start = {&first, 1};
    const LockballSimulation *game = logging(&context, 20);
    size_t size = 0;
    GIVES(OK, lockball_sync_test_size(game, &size));
    void *scratch = malloc(size);
    GIVES(OK, lockball_sync_test(scratch, size, game, &start, sizeof start, 1, 19, NULL));
    GIVES(UNSAVED, lockball_sync_test(scratch, size, game, &start, sizeof start, 1, 20, NULL));
    free(scratch);

    Machine alone;
    LockballNotice notice;
    LockballStatus status = LOCKBALL_STATUS_OK;
    start_peer(&alone, game, &start, sizeof start, (LockballPeerSettings){.players = 1}, NULL);
    for (uint64_t now = 0; now < 5000000 && status != LOCKBALL_STATUS_UNSAVED; now += 1000) {
        status = lockball_session_poll(alone.session, now, &notice);
    }
    GIVES(UNSAVED, status);
    destroy(&alone, 1);
    EXPECT(context.allocations == 0);
}

void test_own_heap(void) {
    it_is_served_to_a_latecomer_and_freed(10);
#ifndef LOCKBALL_NO_REPLAYS
    // Its snapshot travels in pieces.
    it_is_served_to_a_latecomer_and_freed(20000);
#endif
    a_state_that_outgrows_its_saved_bytes_is_an_error();
}
