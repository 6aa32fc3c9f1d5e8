// The whole state, impulses, changes of cars, casts, wheels and statistics.

#include <math.h>

#include "check.h"

static bool is_near(double found, double expected) { return found > expected - 0.05 && found < expected + 0.05; }

static LockballWorld *free_play(void *memory, size_t cars) {
    const LockballSeat seats[6] = {{LOCKBALL_BLUE, 0}};
    LockballWorld *world = NULL;
    GIVES(OK, lockball_world_free_play(memory, LOCKBALL_WORLD_SIZE, standard_game(), seats, cars, &world));
    return world;
}

static LockballFullCar full_car(const LockballWorld *world, size_t slot) {
    LockballFullCar car = {.size = sizeof car};
    GIVES(OK, lockball_world_full_car(world, slot, &car));
    return car;
}

void move_world(const LockballGame *game, const LockballWorld *from, LockballWorld *to) {
    for (size_t slot = 0; slot < 2; slot++) {
        const LockballFullCar car = full_car(from, slot);
        GIVES(OK, lockball_world_set_full_car(to, game, slot, &car, NULL));
    }
    uint32_t ticks;
    for (size_t pad = 0; lockball_world_pad_cooldown(from, pad, &ticks) == LOCKBALL_STATUS_OK; pad++) {
        GIVES(OK, lockball_world_set_pad_cooldown(to, game, pad, ticks, NULL));
    }
    LockballFullBall ball = {.size = sizeof ball};
    GIVES(OK, lockball_world_full_ball(from, &ball));
    GIVES(OK, lockball_world_set_full_ball(to, game, &ball, NULL));
    LockballMatch match = {.size = sizeof match};
    GIVES(OK, lockball_world_match(from, &match));
    GIVES(OK, lockball_world_set_match(to, game, &match, NULL));
}

// Bots play with a ball that is thrown about, so that it also rolls up the ramps.
static void a_match_moves_into_a_fresh_world_on_every_tick(void) {
    MEMORY(memory, LOCKBALL_WORLD_SIZE);
    MEMORY(fresh_memory, LOCKBALL_WORLD_SIZE);
    MEMORY(bot_memory[2], LOCKBALL_BOT_SIZE);
    LockballWorld *world = kickoff(memory);
    LockballBot *bots[2];
    for (size_t slot = 0; slot < 2; slot++) {
        GIVES(OK, lockball_bot_init(bot_memory[slot], LOCKBALL_BOT_SIZE, slot, 3, &bots[slot]));
    }
    for (int tick = 0; tick < 2000; tick++) {
        LockballInput inputs[2];
        for (size_t slot = 0; slot < 2; slot++) {
            GIVES(OK, lockball_bot_play(bots[slot], standard_game(), world, &inputs[slot]));
        }
        if (tick % 700 == 699) {
            GIVES(OK, lockball_world_apply_ball_impulse(world, standard_game(), (double[]){3000, 0, 0}, NULL, NULL));
        }
        GIVES(OK, lockball_world_step(world, standard_game(), inputs, 2, NULL));
        LockballWorld *fresh = free_play(fresh_memory, 2);
        move_world(standard_game(), world, fresh);
        EXPECT(hash_of(fresh) == hash_of(world));
    }
}

static void a_refused_value_is_named_and_changes_nothing(void) {
    MEMORY(memory, LOCKBALL_WORLD_SIZE);
    const LockballGame *game = standard_game();
    LockballWorld *world = kickoff(memory);
    const uint64_t before = hash_of(world);
    LockballText why;
#define NAMES(field, call) GIVES(STATE, call), EXPECT(strstr(why.text, field) != NULL)
#define REFUSES(field, value, name) \
    car = full_car(world, 0), car.field = value, NAMES(name, lockball_world_set_full_car(world, game, 0, &car, &why))
    LockballFullCar car;
    REFUSES(dodge_ticks, 80, "dodge_ticks");
    REFUSES(velocity[1], NAN, "velocity");
    REFUSES(position[2], -500, "position");
    REFUSES(team, 2, "team");
    REFUSES(preset, 6, "preset");
    LockballMatch match = {.size = sizeof match, .phase = 5};
    NAMES("phase", lockball_world_set_match(world, game, &match, &why));
    NAMES("ticks", lockball_world_set_pad_cooldown(world, game, 0, 65536, &why));
    NAMES("dodge_ticks", lockball_world_set_dodge(world, game, 0, 265, 1, 0, &why));
    NAMES("point", lockball_world_apply_ball_impulse(world, game, (double[3]){1}, (double[3]){900}, &why));
    NAMES("amount", lockball_world_give_boost(world, game, 0, INFINITY, &why));
    GIVES(ARGUMENT, lockball_world_demolish(world, game, 2, NULL));
    GIVES(ARGUMENT, lockball_world_set_pad_cooldown(world, game, 34, 0, NULL));
    GIVES(NULL, lockball_world_apply_car_impulse(world, game, 0, NULL, NULL, NULL));
    EXPECT(hash_of(world) == before);
}

static void cars_come_change_and_go(void) {
    MEMORY(memory, LOCKBALL_WORLD_SIZE);
    const LockballGame *game = standard_game();
    LockballWorld *world = free_play(memory, 1);
    const LockballCarState flying = {.position = {0, 0, 900}, .orientation = {0, 0, 0, 1}, .boost = 10};
    GIVES(OK, lockball_world_add_car(world, game, &(LockballSeat){LOCKBALL_BLUE, 1}, &flying, NULL));
    GIVES(OK, lockball_world_remove_car(world, game, 0, NULL));
    GIVES(OK, lockball_world_set_dodge(world, game, 0, 9, 1, 0, NULL));
    GIVES(OK, lockball_world_set_seat(world, game, 0, &(LockballSeat){LOCKBALL_ORANGE, 5}, NULL));
    GIVES(OK, lockball_world_give_boost(world, game, 0, 12, NULL));
    GIVES(OK, lockball_world_apply_car_impulse(world, game, 0, (double[]){0, 100, 0}, (double[]){50, 0, 900}, NULL));
    const LockballFullCar car = full_car(world, 0);
    EXPECT(car.team == LOCKBALL_ORANGE && car.preset == 5 && car.dodge_ticks == 9 && car.dodge_pitch_torque == 224);
    EXPECT(car.boost == 22 && car.velocity[1] == 100 && car.spin[2] > 1);
    GIVES(OK, lockball_world_demolish(world, game, 0, NULL));
    EXPECT(full_car(world, 0).respawn_ticks == 360);
}

static void casts_and_wheels_find_what_is_there(void) {
    MEMORY(memory, LOCKBALL_WORLD_SIZE);
    const LockballGame *game = standard_game();
    const LockballWorld *world = free_play(memory, 1);
    LockballCast cast = {.size = sizeof cast, .origin = {0, 0, 500}, .direction = {0, 0, -1}, .length = 600, .radius = 10};
    LockballCastHit hit = {.size = sizeof hit};
    GIVES(OK, lockball_world_cast(world, game, &cast, &hit, NULL));
    EXPECT(hit.collider == LOCKBALL_BALL && is_near(hit.point[2], 184.4) && is_near(hit.distance, 305.6));

    memcpy(cast.origin, full_car(world, 0).position, 2 * sizeof(double));
    GIVES(OK, lockball_world_cast(world, game, &cast, &hit, NULL));
    EXPECT(hit.collider == 0);
    cast.ignored_cars = 1;
    GIVES(OK, lockball_world_cast(world, game, &cast, &hit, NULL));
    EXPECT(hit.collider == LOCKBALL_ARENA && hit.distance == 490 && hit.normal[2] == 1);
    cast.ignores_arena = true;
    GIVES(OK, lockball_world_cast(world, game, &cast, &hit, NULL));
    EXPECT(hit.collider == LOCKBALL_NONE);

    double clearance;
    GIVES(OK, lockball_game_clearance(game, (double[]){0, 0, -7}, &clearance, NULL));
    EXPECT(clearance == -7);

    const LockballInput right = {.steer = 127};
    LockballWheelReading wheel = {.size = sizeof wheel};
    GIVES(OK, lockball_world_wheel(world, game, 0, 1, &right, &wheel));
    EXPECT(wheel.collider == LOCKBALL_ARENA && wheel.compression > 0 && is_near(wheel.steering_angle, 0.53));
    GIVES(ARGUMENT, lockball_world_wheel(world, game, 0, 4, &right, &wheel));
}

// A car that is about to hit the ball into the goal.
static LockballWorld *shot(void *memory) {
    LockballWorld *world = free_play(memory, 1);
    const LockballCarState striker = {.position = {0, 3200, 17}, .orientation = {0, 0, 1, 1}, .velocity = {0, 1400, 0}};
    GIVES(OK, lockball_world_set_ball(world, standard_game(), &(LockballBall){.position = {0, 3500, 93.15f}}, NULL));
    GIVES(OK, lockball_world_set_car(world, standard_game(), 0, &striker, NULL));
    return world;
}

static void a_shot_is_counted(void) {
    MEMORY(memory, LOCKBALL_WORLD_SIZE);
    MEMORY(statistics_memory, LOCKBALL_STATISTICS_SIZE);
    LockballWorld *world = shot(memory);
    LockballStatistics *statistics;
    GIVES(OK, lockball_statistics_init(statistics_memory, sizeof statistics_memory, &statistics));
    for (int tick = 0; tick < 300; tick++) {
        GIVES(OK, lockball_world_step(world, standard_game(), NULL, 0, NULL));
        GIVES(OK, lockball_statistics_record(statistics, standard_game(), world));
    }
    LockballCarStatistics counts = {.size = sizeof counts};
    GIVES(OK, lockball_statistics_car(statistics, 0, &counts));
    EXPECT(counts.goals == 1 && counts.shots == 1 && counts.saves == 0);
    GIVES(ARGUMENT, lockball_statistics_car(statistics, 1, &counts));
}

static void an_impact_stands_beside_its_event(void) {
    MEMORY(memory, LOCKBALL_WORLD_SIZE);
    LockballWorld *world = shot(memory);
    LockballEvents events = {0};
    LockballImpact impacts[LOCKBALL_MAX_EVENTS] = {{0}};
    while (events.count == 0 || events.items[0].kind != LOCKBALL_EVENT_KIND_BALL_HIT) {
        GIVES(OK, lockball_world_step_with_impacts(world, standard_game(), NULL, 0, &events, impacts));
        EXPECT(events.count == 0 || impacts[0].exists == (events.items[0].kind == LOCKBALL_EVENT_KIND_BALL_HIT));
    }
    EXPECT(impacts[0].size == sizeof impacts[0]);
    // The hitbox's top edge is 40 uu below the ball's centre, so the normal rises by 26 degrees.
    EXPECT(impacts[0].strength > 1100 && impacts[0].strength < 1400);
    EXPECT(impacts[0].normal[1] > 0.89 && impacts[0].normal[2] > 0.43);
    EXPECT(impacts[0].point[1] > 3405 && impacts[0].point[1] < 3430);
    GIVES(NULL, lockball_world_step_with_impacts(world, standard_game(), NULL, 0, &events, NULL));
}

static void a_session_knows_the_impact_of_a_cue(void) {
    MEMORY(memory, LOCKBALL_WORLD_SIZE);
    static MEMORY(session_memory, LOCKBALL_SESSION_SIZE);
    const LockballPeerSettings settings = {.players = 1, .prediction_window = 8, .timeout_ms = 5000};
    LockballSession *session;
    GIVES(OK, lockball_peer_init(session_memory, sizeof session_memory, standard_game(), shot(memory), &settings, NULL, 0,
                                 &session, NULL));
    LockballNotice notice = {0};
    for (uint64_t now = 0; notice.event.kind != LOCKBALL_EVENT_KIND_BALL_HIT; now += 1000) {
        EXPECT(now < 5000000);
        lockball_session_poll(session, now, &notice);
    }
    LockballImpact impact = {.size = sizeof impact};
    notice.event.tile = 0; // As in an event that a program has rebuilt without it.
    GIVES(OK, lockball_session_impact(session, &notice.event, &impact));
    EXPECT(impact.exists && impact.strength > 1100);
    notice.event.tick++;
    GIVES(OK, lockball_session_impact(session, &notice.event, &impact));
    EXPECT(!impact.exists);
}

void test_states(void) {
    a_session_knows_the_impact_of_a_cue();
    an_impact_stands_beside_its_event();
    a_match_moves_into_a_fresh_world_on_every_tick();
    a_refused_value_is_named_and_changes_nothing();
    cars_come_change_and_go();
    casts_and_wheels_find_what_is_there();
    a_shot_is_counted();
}
