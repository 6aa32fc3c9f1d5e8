// A game of the caller's own. Its state and its inputs stay as the host has them, and the module minds their byte order.

// Rust leaves this much room at the start of a simulation, for its description.
typedef char DescriptionFits[sizeof(LockballDescription) <= 192 ? 1 : -1];

// What the module needs of its stack to check a description.
enum { STACK_FOR_CHECKS = 8192 };

// Copies fields, and those within them, to the module's stack. If they do not fit, as when they hold themselves, it is
// given a count that it refuses.
static void move_fields(Call *call, u32 at, const LockballField *fields, size_t count) {
    const u32 left = call->module.w2c_g0 - START(STACK);
    const bool fits = left > STACK_FOR_CHECKS && count <= (left - STACK_FOR_CHECKS) / LockballField_BYTES;
    const u32 first = fits ? room(call, fields, (u32)count * LockballField_BYTES) : 0;
    store32(MEMORY(call), at, first);
    store32(MEMORY(call), at + 4, fits ? (u32)count : 0xffffffffu);
    for (u32 index = 0; first && index < count; index++) {
        LockballField field = fields[index];
        if (field.kind != LOCKBALL_FIELD_TYPE_STRUCT) field.field_count = 0;
        move_LockballField(call, IN, first + index * LockballField_BYTES, &field);
    }
}

LockballStatus lockball_simulation_init(void *memory, size_t size, const LockballDescription *description,
                                        LockballSimulation **simulation, LockballText *why) {
    BEGIN_CALL;
    const u32 in_memory = memory_in(call, memory), in_simulation = room(call, simulation, 4), in_why = map_next(call, why);
    const u32 in_description = room(call, description, LockballDescription_BYTES);
    if (description) move_LockballDescription(call, IN, in_description, (void *)description);
    const u32 result =
        w2c_core_lockball_simulation_init(&call->module, in_memory, length_in(size), in_description, in_simulation, in_why);
    if (result == LOCKBALL_STATUS_OK) {
        *simulation = pointer_out(call, in_simulation);
        memcpy(*simulation, description, sizeof *description);
    }
    return (LockballStatus)result;
}

static u32 call_back(w2c_core *module, int callback, u32 first, u32 second, u32 third, u32 fourth) {
    const LockballDescription *game = ((Call *)module)->loans.arena;
    void *context = game->context;
#define AT(address) ((void *)host(&module->w2c_memory, address))
    switch (callback) {
    case STEP: game->step(context, AT(first), AT(second), AT(third)); break;
    case IS_OVER: return game->is_over(context, AT(first));
    case IS_VALID: return game->is_valid(context, AT(first));
    case APPLY_COMMAND: game->apply_command(context, AT(first), (u8)second, AT(third), fourth); break;
    case BOT_INPUT: game->bot_input(context, AT(first), second, AT(third)); break;
    case GUESS_INPUT: game->guess_input(context, AT(first)); break;
    case SAVE: return length_in(game->save(context, AT(first), AT(second), third));
    case LOAD: return game->load(context, AT(first), AT(second), third);
    case RELEASE: game->release(context, AT(first)); break;
    }
    return 0;
#undef AT
}
