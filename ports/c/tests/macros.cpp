// The macros that describe a state are also C++11.

#include <cstdio>

#include "lockball.h"

struct Unit { int16_t hp; uint8_t items[2]; };
struct State { Unit hero; Unit units[2]; uint8_t tiles[2][3]; };
struct Input { uint16_t keys; };

int main() {
    static const LockballField unit[] = {LOCKBALL_FIELD(Unit, hp, int16_t), LOCKBALL_ARRAY(Unit, items, uint8_t)};
    static const LockballField state[] = {LOCKBALL_STRUCT(State, hero, Unit, unit), LOCKBALL_STRUCTS(State, units, Unit, unit),
                                          LOCKBALL_GRID(State, tiles, uint8_t)};
    static const LockballField input[] = {LOCKBALL_BUTTONS(Input, keys, uint16_t)};
    LockballDescription description = {};
    description.name = "plus plus";
    description.tick_rate = 60;
    description.players = 1;
    description.state = LOCKBALL_LAYOUT(State, state);
    description.input = LOCKBALL_LAYOUT(Input, input);
    description.step = [](void *, void *, const void *, LockballOwnEvents *events) { lockball_emit(events, 1, 0, 0); };

    static uint64_t memory[LOCKBALL_SIMULATION_SIZE / 8];
    LockballSimulation *game = nullptr;
    LockballText why = {};
    if (lockball_simulation_init(memory, sizeof memory, &description, &game, &why) == LOCKBALL_STATUS_OK) return 0;
    std::puts(why.text);
    return 1;
}
