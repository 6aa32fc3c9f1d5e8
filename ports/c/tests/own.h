// What the tests of games of the caller's own share.
#ifndef OWN_H
#define OWN_H

#include "check.h"

enum { MOST_MACHINES = 3, LENGTH = 300 };

// It has a member of every type, with padding between them.
typedef struct { uint8_t kind; int32_t hp; bool is_alive; LockballVector position; } Unit;
typedef struct {
    uint32_t tick;
    int8_t tiny;
    uint16_t presses[2];
    int64_t wide;
    Unit units[4];
    uint8_t tiles[2][3];
    LockballQuaternion turn;
    LockballGain angle;
    LockballRandom random;
    int16_t gifts;
    uint64_t orders;
    uint16_t held[2];
} State;
typedef struct { int8_t stick; uint16_t buttons; int32_t order; bool jump; } Input;

// Its match takes LENGTH ticks. A command adds its first byte to `gifts`.
LockballDescription tally(void);
State tally_start(void);
// In LOCKBALL_SIMULATION_SIZE bytes.
const LockballSimulation *simulation_of(void *memory, const LockballDescription *description);

typedef struct Machine {
    void *memory;
    LockballSession *session;
    // It runs no frame before this one.
    uint32_t first_frame;
    uint32_t inputs, confirmed_events, desyncs, evidence, matches_over;
    int32_t event_sum;
    bool has_ended;
    void (*on_notice)(struct Machine *machine, const LockballNotice *notice);
} Machine;

void start_peer(Machine *machine, const LockballSimulation *game, const void *start, size_t size,
                LockballPeerSettings settings, const LockballSessionOptions *options);
// A server at 0, and a client at each further index.
void start_served(Machine *machines, uint32_t count, const LockballSimulation *game, const void *start, size_t size);
// On a bad link, until all have ended.
void play_out(Machine *machines, uint32_t count);
LockballSessionView view_of(const Machine *machine);
void destroy(Machine *machines, uint32_t count);

#endif
