// Frames between ticks, smoothing after a rollback, and the arena's triangles.

#include "check.h"

static MEMORY(world_memory, LOCKBALL_WORLD_SIZE);
static MEMORY(smoother_memory, LOCKBALL_SMOOTHER_SIZE);
static const LockballGame *game;
static LockballWorld *world;
static LockballSmoother *smoother;

static bool is_near(float found, float expected, float by) { return found > expected - by && found < expected + by; }

static void start(LockballChoice mode) {
    static MEMORY(rules_memory, LOCKBALL_RULES_SIZE);
    static MEMORY(game_memory, LOCKBALL_GAME_SIZE);
    const LockballSeat seats[] = {{LOCKBALL_BLUE, 0}, {LOCKBALL_ORANGE, 0}};
    LockballRules *rules;
    LockballGame *made;
    GIVES(OK, lockball_rules_init(rules_memory, sizeof rules_memory, &rules));
    GIVES(OK, lockball_rules_choose(rules, mode));
    GIVES(OK, lockball_game_init(game_memory, sizeof game_memory, rules, NULL, 0, &made, NULL));
    game = made;
    GIVES(OK, lockball_world_free_play(world_memory, sizeof world_memory, game, seats, 2, &world));
    GIVES(OK, lockball_smoother_init(smoother_memory, sizeof smoother_memory, game, world, &smoother));
}

static void step(int ticks, LockballInput input) {
    for (int tick = 0; tick < ticks; tick++) {
        LockballEvents events;
        GIVES(OK, lockball_world_step(world, game, &input, 1, &events));
        GIVES(OK, lockball_smoother_step(smoother, game, world));
    }
}

static LockballFrame frame_at(float fraction) {
    LockballFrame frame;
    GIVES(OK, lockball_smoother_frame(smoother, fraction, &frame));
    return frame;
}

// The sine of half the angle about y from one orientation to the next, if both are about y alone.
static float roll_between(const float *from, const float *to) {
    const float sine = to[1] * from[3] - to[3] * from[1], cosine = to[3] * from[3] + to[1] * from[1];
    return cosine < 0 ? -sine : sine;
}

static void a_frame_lies_between_ticks_and_turns_the_ball(void) {
    start(LOCKBALL_CHOICE_MODE_SOCCAR);
    GIVES(OK, lockball_world_set_ball(world, game, &(LockballBall){{0, 0, 900}, {1200, 0, 0}, {0, 0, 6}}, NULL));
    GIVES(OK, lockball_smoother_init(smoother_memory, sizeof smoother_memory, game, world, &smoother));
    step(1, (LockballInput){0});
    const LockballFrame frame = frame_at(0.25F);
    LockballWorldInfo info;
    GIVES(OK, lockball_world_info(world, &info));
    // A quarter of a tick is 2.5 uu, and 0.0125 rad.
    EXPECT(is_near(frame.ball.position.x, 2.5F, 0.01F) && is_near(frame.ball.orientation[2], 0.00625F, 1e-4F));
    EXPECT(frame.info.tick == 1 && frame.info.car_count == 2 && frame.info.ready_pads == info.ready_pads);
    EXPECT(frame.charge_team == LOCKBALL_NONE);
    GIVES(NULL, lockball_smoother_frame(smoother, 0, NULL));
    GIVES(SHORT, lockball_smoother_init(smoother_memory, sizeof smoother_memory - 1, game, world, &smoother));
}

static void wheels_touch_the_floor_and_roll_and_steer(void) {
    LockballShape shape;
    start(LOCKBALL_CHOICE_MODE_SOCCAR);
    GIVES(OK, lockball_game_shape(game, 0, &shape));
    step(90, (LockballInput){.throttle = 127});
    const LockballCarFrame before = frame_at(0).cars[0], after = frame_at(0.5F).cars[0];
    const float radius = shape.wheels[3].radius, angle = frame_at(1).cars[0].forward_speed / LOCKBALL_TICK_RATE / 2 / radius;
    EXPECT(angle > 0.1F && is_near(roll_between(before.wheels[3].orientation, after.wheels[3].orientation), angle / 2, 1e-3F));
    EXPECT(is_near(after.pose.position.z + after.wheels[3].position.z, radius, 1.5F));
    EXPECT(after.wheels[3].position.x < 0 && after.wheels[3].position.y > 0 && after.lean_pitch > 0);

    step(30, (LockballInput){.throttle = 127, .steer = 127, .buttons = LOCKBALL_BOOST});
    const LockballCarFrame turning = frame_at(1).cars[0];
    const float *front = turning.wheels[0].orientation, *rear = turning.wheels[2].orientation;
    // Steering right swings the axle, which is y, towards -x.
    EXPECT(turning.steer > 0.5F && 2 * (front[0] * front[1] - front[2] * front[3]) < -0.2F);
    EXPECT(is_near(rear[0] * rear[1] - rear[2] * rear[3], 0, 1e-4F) && turning.is_boosting);
}

static void a_correction_glides(void) {
    start(LOCKBALL_CHOICE_MODE_SOCCAR);
    GIVES(OK, lockball_world_set_ball(world, game, &(LockballBall){.position = {200, 0, 100}}, NULL));
    GIVES(OK, lockball_smoother_correct(smoother, game, world));
    EXPECT(is_near(frame_at(1).ball.position.x, 0, 0.01F));
    step(1, (LockballInput){0});
    EXPECT(is_near(frame_at(1).ball.position.x, 20, 0.01F));
    step(120, (LockballInput){0});
    EXPECT(is_near(frame_at(1).ball.position.x, 200, 0.01F));
}

static void a_frame_has_the_tiles_and_the_charge(void) {
    LockballFullBall ball;
    LockballMatch match;
    start(LOCKBALL_CHOICE_MODE_DROPSHOT);
    GIVES(OK, lockball_world_full_ball(world, &ball));
    GIVES(OK, lockball_world_match(world, &match));
    ball.charge_team = LOCKBALL_ORANGE;
    ball.charge = 3000;
    match.tiles[LOCKBALL_ORANGE][5] = LOCKBALL_TILE_STATE_CRACKED;
    GIVES(OK, lockball_world_set_full_ball(world, game, &ball, NULL));
    GIVES(OK, lockball_world_set_match(world, game, &match, NULL));
    GIVES(OK, lockball_smoother_correct(smoother, game, world));
    const LockballFrame frame = frame_at(1);
    EXPECT(frame.charge_team == LOCKBALL_ORANGE && frame.charge_level == 1);
    EXPECT(memcmp(frame.tiles, match.tiles, sizeof frame.tiles) == 0);
}

static void one_pose_glides_and_refuses_what_is_no_number(void) {
    MEMORY(memory, LOCKBALL_POSE_SMOOTHER_SIZE);
    LockballPoseSmoother *one;
    LockballFloatPose pose = {.orientation = {0, 0, 0, 1}}, shown;
    GIVES(ARGUMENT, lockball_pose_smoother_init(memory, sizeof memory, &pose, 0, &one));
    GIVES(OK, lockball_pose_smoother_init(memory, sizeof memory, &pose, 60, &one));
    pose.position.x = 40;
    GIVES(OK, lockball_pose_smoother_step(one, &pose));
    pose.position.x = 140;
    GIVES(OK, lockball_pose_smoother_correct(one, &pose));
    GIVES(OK, lockball_pose_smoother_pose(one, 0.25F, &shown));
    EXPECT(is_near(shown.position.x, 10, 0.01F));

    // At 60 ticks a second, 81% of a correction is still hidden after a tick.
    GIVES(OK, lockball_pose_smoother_step(one, &pose));
    memset(&pose.position, 0xff, sizeof pose.position);
    GIVES(STATE, lockball_pose_smoother_correct(one, &pose));
    GIVES(OK, lockball_pose_smoother_pose(one, 1, &shown));
    EXPECT(is_near(shown.position.x, 59, 0.01F));
}

#ifndef LOCKBALL_NO_REPLAYS
// Checks that they are all written, and that those on the floor face up. It returns their number.
static size_t triangles_of(const LockballGame *of, LockballArenaPart part) {
    size_t count = 0, written = 0;
    GIVES(OK, lockball_game_triangles(of, part, NULL, 0, &count));
    if (count == 0) return 0;
    float *all = malloc(count * sizeof *all), upward_area = 0;
    GIVES(SHORT, lockball_game_triangles(of, part, all, count - 1, &written));
    GIVES(OK, lockball_game_triangles(of, part, all, count, &written));
    EXPECT(written == count && count % 9 == 0);
    for (const float *at = all; at < all + count; at += 9) {
        const float area = ((at[3] - at[0]) * (at[7] - at[1]) - (at[4] - at[1]) * (at[6] - at[0])) / 2;
        upward_area += at[2] < 50 && at[5] < 50 && at[8] < 50 ? area : 0;
    }
    EXPECT(part == LOCKBALL_ARENA_PART_NETS || upward_area > 1e7F);
    free(all);
    return count / 9;
}

static void every_arena_has_its_triangles(const char *arena_file) {
    const size_t standard = triangles_of(standard_game(), LOCKBALL_ARENA_PART_SOLID);
    EXPECT(standard > 0 && triangles_of(standard_game(), LOCKBALL_ARENA_PART_NETS) == 0);
    GIVES(ARGUMENT, lockball_game_triangles(standard_game(), 2, NULL, 0, &(size_t){0}));
    start(LOCKBALL_CHOICE_MODE_HOOPS);
    EXPECT(triangles_of(game, LOCKBALL_ARENA_PART_SOLID) != standard && triangles_of(game, LOCKBALL_ARENA_PART_NETS) > 0);
    start(LOCKBALL_CHOICE_MODE_DROPSHOT);
    EXPECT(triangles_of(game, LOCKBALL_ARENA_PART_SOLID) != standard);

    static uint8_t bytes[1 << 20];
    static MEMORY(memory, LOCKBALL_GAME_SIZE);
    LockballGame *baked;
    FILE *file = fopen(arena_file, "rb");
    EXPECT(file != NULL);
    GIVES(OK, lockball_game_init(memory, sizeof memory, NULL, bytes, fread(bytes, 1, sizeof bytes, file), &baked, NULL));
    fclose(file);
    EXPECT(triangles_of(baked, LOCKBALL_ARENA_PART_SOLID) > 0);
}
#endif

void test_drawing(const char *arena_file) {
    a_frame_lies_between_ticks_and_turns_the_ball();
    wheels_touch_the_floor_and_roll_and_steer();
    a_correction_glides();
    a_frame_has_the_tiles_and_the_charge();
    one_pose_glides_and_refuses_what_is_no_number();
#ifndef LOCKBALL_NO_REPLAYS
    every_arena_has_its_triangles(arena_file);
#else
    (void)arena_file;
#endif
}
