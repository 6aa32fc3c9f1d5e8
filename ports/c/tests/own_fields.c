// Descriptions of fields, and the hashes and snapshots that follow from them.

#include "own.h"

static MEMORY(memory, LOCKBALL_SIMULATION_SIZE);

static void refuses(LockballDescription description, const char *cause) {
    LockballSimulation *game = NULL;
    LockballText why;
    EXPECT(lockball_simulation_init(memory, sizeof memory, &description, &game, &why) != LOCKBALL_STATUS_OK && game == NULL);
    if (strstr(why.text, cause) == NULL) fprintf(stderr, "%s\n", why.text);
    EXPECT(strstr(why.text, cause) != NULL);
}

#define REFUSES_STATE(Struct, cause, ...) \
    do { \
        const LockballField fields[] = {__VA_ARGS__}; \
        LockballDescription description = tally(); \
        description.state = (LockballLayout)LOCKBALL_LAYOUT(Struct, fields); \
        refuses(description, cause); \
    } while (0)

static void a_wrong_field_is_refused_by_name(void) {
    typedef struct { int32_t hp; float speed; int32_t armour; } Mover;
    typedef struct { Mover movers[2]; } Movers;
    typedef struct { const char *title; } Titled;
// TinyCC cannot fill an array from structs in variables.
#define HP LOCKBALL_FIELD(Mover, hp, int32_t)
#define ARMOUR LOCKBALL_FIELD(Mover, armour, int32_t)
    const LockballField inner[] = {HP, LOCKBALL_FIELD(Mover, speed, float), ARMOUR};
    REFUSES_STATE(Movers, "state.movers.speed is a float", LOCKBALL_STRUCTS(Movers, movers, Mover, inner));
    REFUSES_STATE(Mover, "state.armour follows 4 bytes that no field describes", HP, ARMOUR);
    REFUSES_STATE(Mover, "state ends with 8 bytes that no field describes", HP);
    REFUSES_STATE(Mover, "state.hp is described twice", HP, HP);
    REFUSES_STATE(Mover, "state.low overlaps", HP, {"low", LOCKBALL_FIELD_TYPE_SIGNED, 2, 2, 0, 0, NULL, 0});
    REFUSES_STATE(Mover, "state.all reaches past the end", {"all", LOCKBALL_FIELD_TYPE_SIGNED, 0, 4, 4, 0, NULL, 0});
    REFUSES_STATE(Mover, "state.all reaches past the end", {"all", LOCKBALL_FIELD_TYPE_SIGNED, 0, 4, SIZE_MAX / 2, 2, NULL, 0});
    REFUSES_STATE(Mover, "state.odd cannot have 3 bytes", {"odd", LOCKBALL_FIELD_TYPE_SIGNED, 0, 3, 4, 0, NULL, 0});
    REFUSES_STATE(Mover, "state.what has no known type", {"what", 0, 0, 4, 3, 0, NULL, 0});
    REFUSES_STATE(Mover, "a field whose name", {"", LOCKBALL_FIELD_TYPE_SIGNED, 0, 4, 3, 0, NULL, 0});
    REFUSES_STATE(Titled, "state.title is a pointer", {"title", LOCKBALL_FIELD_TYPE_POINTER, 0, sizeof(Titled), 0, 0, NULL, 0});
    REFUSES_STATE(Mover, "lies within more than 8 structs", {"again", LOCKBALL_FIELD_TYPE_STRUCT, 0, sizeof(Mover), 0, 0, fields, 1});
}

static void a_wrong_description_is_refused(void) {
    typedef struct { uint8_t keys[64]; } Keyboard;
    const LockballField keys[] = {LOCKBALL_ARRAY(Keyboard, keys, uint8_t)};
    LockballDescription wrong[7];
    for (int index = 0; index < 7; index++) wrong[index] = tally();
    wrong[0].step = NULL, wrong[1].name = NULL, wrong[2].tick_rate = 241, wrong[3].players = 9, wrong[4].state.field_count = 0;
    wrong[5].input = (LockballLayout)LOCKBALL_LAYOUT(Keyboard, keys), wrong[6].state.bytes = LOCKBALL_MAX_STATE_SIZE + 1;
    const char *causes[] = {"no step", "no name", "tick rate", "players", "either its fields", "63 bytes", "16 MiB"};
    for (int index = 0; index < 7; index++) refuses(wrong[index], causes[index]);
}

static void bytes_depend_on_neither_padding_nor_byte_order(void) {
    typedef struct { uint8_t small; int32_t signed_number; uint16_t pair[2]; bool flag; LockballScalar length; uint64_t large; } Mixed;
    const LockballField fields[] = {LOCKBALL_FIELD(Mixed, small, uint8_t), LOCKBALL_FIELD(Mixed, signed_number, int32_t),
                                    LOCKBALL_ARRAY(Mixed, pair, uint16_t), LOCKBALL_FIELD(Mixed, flag, bool),
                                    LOCKBALL_FIELD(Mixed, length, LockballScalar), LOCKBALL_FIELD(Mixed, large, uint64_t)};
    LockballDescription description = tally();
    description.state = (LockballLayout)LOCKBALL_LAYOUT(Mixed, fields), description.is_valid = NULL;
    const LockballSimulation *game = simulation_of(memory, &description);

    // As postcard specifies them: varints, zigzag for the signed, and a fixed-point number's four bytes.
    const uint8_t expected[] = {200, 0x05, 0x01, 0xac, 0x02, 1, 0x04, 0x03, 0x02, 0x01, 0x80, 0x80, 0x80, 0x80, 0x10};
    uint64_t hashes[2];
    for (int padding = 0; padding < 2; padding++) {
        Mixed state, read;
        uint8_t bytes[2 * sizeof state];
        size_t length = 0;
        memset(&state, 0xff * padding, sizeof state);
        state.small = 200, state.signed_number = -3, state.pair[0] = 1, state.pair[1] = 300, state.flag = true;
        state.length = 0x01020304, state.large = (uint64_t)1 << 32;
        GIVES(OK, lockball_state_hash(game, &state, sizeof state, &hashes[padding]));
        GIVES(OK, lockball_state_snapshot(game, &state, sizeof state, bytes, sizeof bytes, &length));
        EXPECT(length == sizeof expected && memcmp(bytes, expected, length) == 0);
        GIVES(SHORT, lockball_state_snapshot(game, &state, sizeof state, bytes, length - 1, &length));
        GIVES(SNAPSHOT, lockball_state_restore(game, &read, sizeof read, expected, sizeof expected - 1));
        GIVES(SNAPSHOT, lockball_state_restore(game, &read, sizeof read, bytes, sizeof expected + 1));
        GIVES(ARGUMENT, lockball_state_restore(game, &read, sizeof read - 1, expected, sizeof expected));
        GIVES(OK, lockball_state_restore(game, &read, sizeof read, expected, sizeof expected));
        EXPECT(read.signed_number == -3 && read.pair[1] == 300 && read.flag && read.length == state.length && read.large == state.large);
    }
    EXPECT(hashes[0] == hashes[1]);
}

static void a_state_that_the_game_finds_invalid_is_refused(void) {
    const LockballDescription description = tally();
    const LockballSimulation *game = simulation_of(memory, &description);
    State state = tally_start();
    uint8_t bytes[2 * sizeof state];
    size_t length = 0;
    state.tiny = 99;
    GIVES(OK, lockball_state_snapshot(game, &state, sizeof state, bytes, sizeof bytes, &length));
    GIVES(SNAPSHOT, lockball_state_restore(game, &state, sizeof state, bytes, length));
}

// `hidden` lies where padding would, so only the sync test can find that it is not described.
typedef struct { int32_t total; uint8_t shown, hidden; } Leaky;

static void leak(void *context, void *own, const void *inputs, LockballOwnEvents *events) {
    Leaky *state = own;
    (void)events;
    if (context) state->total += ++*(int32_t *)context;
    if (((const Input *)inputs)[1].buttons == 0xffff) state->hidden = 1;
    state->total += state->hidden;
}

static LockballStatus sync_test(const LockballDescription *description, const void *start, LockballText *why) {
    const LockballSimulation *game = simulation_of(memory, description);
    size_t size = 0;
    GIVES(OK, lockball_sync_test_size(game, &size));
    void *scratch = malloc(size);
    GIVES(SHORT, lockball_sync_test(scratch, size - 1, game, start, description->state.bytes, 1, 1000, why));
    const LockballStatus status = lockball_sync_test(scratch, size, game, start, description->state.bytes, 1, 1000, why);
    free(scratch);
    return status;
}

static void the_sync_test_finds_what_a_description_cannot(void) {
    const LockballField fields[] = {LOCKBALL_FIELD(Leaky, total, int32_t), LOCKBALL_FIELD(Leaky, shown, uint8_t)};
    const State sound = tally_start();
    const Leaky start = {0, 0, 0};
    LockballDescription description = tally();
    LockballText why;
    int32_t outside = 0;
    GIVES(OK, sync_test(&description, &sound, &why));
    description = (LockballDescription){.name = "leaky", .tick_rate = 60, .players = 2, .step = leak,
                                        .state = LOCKBALL_LAYOUT(Leaky, fields), .input = description.input};
    GIVES(NONDETERMINISTIC, sync_test(&description, &start, &why));
    EXPECT(strstr(why.text, "a rollback changes the result (total") != NULL);
    description.context = &outside;
    GIVES(NONDETERMINISTIC, sync_test(&description, &start, &why));
    EXPECT(strstr(why.text, "at tick 1, the same step gives two results (total: 1 != 3)") != NULL);
}

void test_own_fields(void) {
    a_wrong_field_is_refused_by_name();
    a_wrong_description_is_refused();
    bytes_depend_on_neither_padding_nor_byte_order();
    a_state_that_the_game_finds_invalid_is_refused();
    the_sync_test_finds_what_a_description_cannot();
}
