#include <math.h>

#include "check.h"

static MEMORY(memory, LOCKBALL_WORLD_SIZE);
static MEMORY(other_memory, LOCKBALL_WORLD_SIZE);

// A bot drives the first car. Returns how often that touched the ball.
static int play(LockballWorld *world, int ticks) {
    MEMORY(bot_memory, LOCKBALL_BOT_SIZE);
    LockballBot *bot = NULL;
    GIVES(OK, lockball_bot_init(bot_memory, sizeof bot_memory, 0, 1, &bot));
    int touches = 0;
    for (int tick = 0; tick < ticks; tick++) {
        LockballInput input;
        LockballEvents events;
        GIVES(OK, lockball_bot_play(bot, standard_game(), world, &input));
        GIVES(OK, lockball_world_step(world, standard_game(), &input, 1, &events));
        for (uint32_t index = 0; index < events.count; index++) {
            touches += events.items[index].kind == LOCKBALL_EVENT_KIND_BALL_HIT && events.items[index].car == 0;
        }
    }
    return touches;
}

static void a_bot_takes_the_kickoff(void) {
    LockballWorld *world = kickoff(memory);
    LockballWorldInfo info;
    GIVES(OK, lockball_world_info(world, &info));
    EXPECT(info.phase == LOCKBALL_PHASE_COUNTDOWN && info.car_count == 2 && info.ready_pads == (UINT64_C(1) << 34) - 1);
    EXPECT(play(world, 800) > 0);
    GIVES(OK, lockball_world_info(world, &info));
    EXPECT(info.tick == 800 && info.phase != LOCKBALL_PHASE_COUNTDOWN);
}

static void copies_and_snapshots_have_the_same_future(void) {
    LockballWorld *world = kickoff(memory);
    LockballWorld *other = NULL;
    uint8_t snapshot[LOCKBALL_MAX_SNAPSHOT_BYTES];
    size_t length = 0;
    play(world, 500);
    GIVES(OK, lockball_world_snapshot(world, snapshot, sizeof snapshot, &length));
    GIVES(SHORT, lockball_world_snapshot(world, snapshot, length - 1, &length));
    GIVES(OK, lockball_world_copy(other_memory, sizeof other_memory, world, &other));
    play(world, 300);
    EXPECT(hash_of(other) != hash_of(world));
    play(other, 300);
    GIVES(SNAPSHOT, lockball_world_restore(memory, sizeof memory, standard_game(), snapshot, length - 1, &world, NULL));
    EXPECT(hash_of(other) == hash_of(world));
    GIVES(OK, lockball_world_restore(memory, sizeof memory, standard_game(), snapshot, length, &world, NULL));
    play(world, 300);
    EXPECT(hash_of(other) == hash_of(world));
}

static void bad_seats_and_inputs_are_refused(void) {
    LockballWorld *world = kickoff(memory);
    const uint64_t before = hash_of(world);
    const LockballSeat nine[9] = {{0, 0}};
    const LockballSeat wrong[] = {{2, 0}, {0, 6}};
    GIVES(ARGUMENT, lockball_world_free_play(memory, sizeof memory, standard_game(), nine, 9, &world));
    GIVES(ARGUMENT, lockball_world_free_play(memory, sizeof memory, standard_game(), &wrong[0], 1, &world));
    GIVES(ARGUMENT, lockball_world_free_play(memory, sizeof memory, standard_game(), &wrong[1], 1, &world));
    GIVES(ARGUMENT, lockball_world_free_play(memory, sizeof memory, standard_game(), nine, SIZE_MAX, &world));

    const LockballInput unknown_button = {0, 0, 0, 0, 0, 8};
    GIVES(ARGUMENT, lockball_world_step(world, standard_game(), &unknown_button, 1, NULL));
    GIVES(NULL, lockball_world_step(world, standard_game(), NULL, 1, NULL));
    GIVES(NULL, lockball_world_step(world, NULL, NULL, 0, NULL));
    GIVES(MISALIGNED, lockball_world_step((LockballWorld *)((char *)memory + 1), standard_game(), NULL, 0, NULL));
    EXPECT(hash_of(world) == before);
    EXPECT(lockball_axis(-1.0F) == -128 && lockball_axis(7.0F) == 127 && lockball_axis(NAN) == 0);
}

static void a_placed_car_reads_back(void) {
    LockballWorld *world = kickoff(memory);
    LockballCarState state = {{10, 20, 500}, {0, 0, 2, 0}, {1, 2, 3}, {0, 0, 1}, 50};
    LockballCar car;
    GIVES(OK, lockball_world_set_car(world, standard_game(), 1, &state, NULL));
    GIVES(OK, lockball_world_car(world, 1, &car));
    EXPECT(car.state.position.y == 20 && car.state.orientation[2] == 1 && car.state.velocity.z == 3);
    EXPECT(car.state.boost == 50 && car.seat.team == LOCKBALL_ORANGE && car.seat.preset == 1 && !car.is_grounded);
    GIVES(ARGUMENT, lockball_world_car(world, 2, &car));
    GIVES(STATE, lockball_world_set_car(world, standard_game(), 2, &state, NULL));
    state.velocity.x = NAN;
    GIVES(STATE, lockball_world_set_car(world, standard_game(), 1, &state, NULL));
}

static void the_ball_goes_where_it_was_predicted_to(void) {
    enum { TICKS = 240 };
    LockballWorld *world = NULL;
    LockballBall ball = {{0, 0, 9000}, {2500, 300, 400}, {0, 1, 0}};
    LockballBall path[TICKS];
    GIVES(OK, lockball_world_free_play(memory, sizeof memory, standard_game(), NULL, 0, &world));
    GIVES(STATE, lockball_world_set_ball(world, standard_game(), &ball, NULL));
    ball.position.z = 300;
    GIVES(OK, lockball_world_set_ball(world, standard_game(), &ball, NULL));
    GIVES(OK, lockball_world_predict_ball(world, standard_game(), path, TICKS));
    for (int tick = 0; tick < TICKS; tick++) {
        GIVES(OK, lockball_world_step(world, standard_game(), NULL, 0, NULL));
        GIVES(OK, lockball_world_ball(world, &ball));
        EXPECT(ball.position.x == path[tick].position.x && ball.velocity.z == path[tick].velocity.z);
    }
    EXPECT(ball.position.x > 2000);
}

void test_worlds(void) {
    a_bot_takes_the_kickoff();
    copies_and_snapshots_have_the_same_future();
    bad_seats_and_inputs_are_refused();
    a_placed_car_reads_back();
    the_ball_goes_where_it_was_predicted_to();
}
