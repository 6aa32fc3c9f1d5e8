// What the tests of the C interface share.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lockball.h"

#define MEMORY(name, size) uint64_t name[(size) / sizeof(uint64_t)]
#define EXPECT(condition) expect((condition), #condition, __FILE__, __LINE__)
#define GIVES(status, call) EXPECT((call) == LOCKBALL_STATUS_##status)

// `second` is aligned to 8 bytes, or to 2 on an m68k.
typedef struct { char first; uint64_t second; } Aligned;

void expect(bool holds, const char *condition, const char *file, int line);
const LockballGame *standard_game(void);
// A 1v1 at its first countdown, in LOCKBALL_WORLD_SIZE bytes.
LockballWorld *kickoff(void *memory);
uint64_t hash_of(const LockballWorld *world);
// Field by field, between worlds of two cars.
void move_world(const LockballGame *game, const LockballWorld *from, LockballWorld *to);

void test_games(const char *rules_file, const char *arena_file);
void test_worlds(void);
void test_states(void);
void test_modes(void);
void test_sessions(void);
void test_own_fields(void);
void test_own_sessions(void);
void test_own_heap(void);
void test_own_scene(void);
void test_replays(const char *beside);
void test_drawing(const char *arena_file);
void test_sockets(void);
void test_maths(void);
void test_rigid_bodies(const char *arena_file);

#endif
