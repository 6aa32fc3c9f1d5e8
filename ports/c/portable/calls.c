// What it takes to pass the arguments of lockball.h to the module. Bytes and objects stay where they are, behind a
// window. Numbers and structs are copied to and from the module's stack, as their layout is the host's.

// The host's pointers to what an object borrows. Rust leaves room for them before each handle.
// A session of a game of the caller's own has its simulation in the arena's place.
typedef struct { const void *arena, *storage; } Loans;
enum { LOANS_BYTES = 16 };

// Every object has this place in its window, which is aligned for any of them.
enum { HANDLE_OFFSET = 64 };

typedef struct {
    w2c_core module;
    u32 next_window;
    Loans loans;
    // Where the call makes an object, if it does.
    void *new_object;
    // A game's callbacks are shown structs of their own here, so it is aligned for those.
    u64 stack[LOCKBALL_STACK_BYTES / 8];
} Call;

typedef enum { IN, OUT } Way;

#define MEMORY(call) (&(call)->module.w2c_memory)
#define BEGIN_CALL \
    Call storage_for_call, *call = &storage_for_call; \
    begin(call)

typedef struct { char first; u64 second; } Aligned;

// Keeps any misalignment, so that the library refuses what it would refuse anywhere.
static u32 misalignment(const void *pointer) { return (u32)((uintptr_t)pointer % offsetof(Aligned, second)); }

static u32 map_at(Call *call, u32 address, const void *pointer) {
    MEMORY(call)->offsets[address / WINDOW_BYTES] = (uintptr_t)pointer - address;
    return pointer ? address : 0;
}

static u32 map(Call *call, u32 window, const void *pointer) {
    return map_at(call, START(window) + HANDLE_OFFSET + misalignment(pointer), pointer);
}

static u32 map_next(Call *call, const void *pointer) {
    if (call->next_window == WINDOWS) abort();
    return map(call, call->next_window++, pointer);
}

static void begin(Call *call) {
    map_at(call, DATA_ADDRESS, data_segment_data_w2c_core_d0);
    call->module.w2c_g0 = map_at(call, START(STACK), call->stack) + LOCKBALL_STACK_BYTES / 16 * 16;
    call->next_window = FIRST_FREE;
    call->loans.arena = call->loans.storage = call->new_object = NULL;
}

static u32 lend(Call *call, Window window, const void *pointer) {
    *(window == ARENA ? &call->loans.arena : &call->loans.storage) = pointer;
    return map(call, window, pointer);
}

static Loans loans_of(const void *handle) {
    Loans loans = {NULL, NULL};
    if (handle && !misalignment(handle)) memcpy(&loans, (const u8 *)handle - LOANS_BYTES, sizeof loans);
    return loans;
}

static void keep_loans(Call *call) {
    if (call->new_object) memcpy(call->new_object, &call->loans, sizeof call->loans);
}

static u32 memory_in(Call *call, void *memory) {
    call->new_object = memory;
    return map_at(call, START(OBJECT) + HANDLE_OFFSET - LOANS_BYTES + misalignment(memory), memory);
}

static u32 game_in(Call *call, const LockballGame *game) {
    lend(call, ARENA, loans_of(game).arena);
    return map_next(call, game);
}

static u32 level_in(Call *call, const LockballLevel *level) {
    lend(call, ARENA, loans_of(level).arena);
    return map_next(call, level);
}

// A session or a network.
static u32 borrower_in(Call *call, const void *handle) {
    lend(call, ARENA, loans_of(handle).arena);
    lend(call, STORAGE, loans_of(handle).storage);
    return map(call, OBJECT, handle);
}

static void *pointer_out(Call *call, u32 at) {
    const u32 address = load32(MEMORY(call), at);
    return address ? host(MEMORY(call), address) : NULL;
}

static void *handle_out(Call *call, u32 at, bool is_game) {
    u8 *handle = pointer_out(call, at);
    // The game inside a session is given its loans when it is first shown.
    if (handle && is_game && !call->new_object) {
        if (memcmp(handle - LOANS_BYTES, &call->loans, sizeof(Loans))) memcpy(handle - LOANS_BYTES, &call->loans, sizeof(Loans));
    }
    return handle;
}

static void move_fields(Call *call, u32 at, const LockballField *fields, size_t count);

// What would not fit a window becomes a length that the library refuses.
static u32 length_in(u64 length) { return length < WINDOW_BYTES / 2 ? (u32)length : 0xffffffffu; }

// A place on the module's stack for a copy, unless there is no original.
static u32 room(Call *call, const void *original, u32 bytes) {
    if (!original) return 0;
    set_stack_pointer(&call->module, (call->module.w2c_g0 - bytes) & ~15u);
    return call->module.w2c_g0;
}

static void move_bytes(Call *call, Way way, u32 at, void *place, size_t bytes) {
    u8 *copy = host(MEMORY(call), at);
    memcpy(way == OUT ? place : copy, way == OUT ? copy : place, bytes);
}

// An integer, or the bits of a float. Only a size_t or a bool can differ in width.
static void move_number(Call *call, Way way, u32 at, void *place, size_t host_bytes, u32 module_bytes) {
    u8 *copy = host(MEMORY(call), at);
    u64 number = 0;
    u8 *low_bytes = (u8 *)&number + (is_little_endian() ? 0 : sizeof number - host_bytes);
    if (way == OUT) {
        for (u32 index = 0; index < module_bytes; index++) number |= (u64)copy[index] << 8 * index;
        memcpy(place, low_bytes, host_bytes);
    } else {
        memcpy(low_bytes, place, host_bytes);
        if (host_bytes > module_bytes) number = length_in(number);
        for (u32 index = 0; index < module_bytes; index++) copy[index] = (u8)(number >> 8 * index);
    }
}
