// Snow Day and Dropshot, and what their fields do in other modes.

#include "check.h"

static MEMORY(memory, LOCKBALL_WORLD_SIZE);
static MEMORY(other_memory, LOCKBALL_WORLD_SIZE);
static const LockballSeat seats[] = {{LOCKBALL_BLUE, 0}, {LOCKBALL_ORANGE, 0}};

static bool is_near(float found, float expected) { return found > expected - 0.1F && found < expected + 0.1F; }

// It lasts until the next call.
static const LockballGame *game_of(LockballChoice mode) {
    static MEMORY(rules_memory, LOCKBALL_RULES_SIZE);
    static MEMORY(game_memory, LOCKBALL_GAME_SIZE);
    LockballRules *rules;
    LockballGame *game;
    LockballGameInfo info;
    GIVES(OK, lockball_rules_init(rules_memory, sizeof rules_memory, &rules));
    GIVES(OK, lockball_rules_choose(rules, mode));
    GIVES(OK, lockball_game_init(game_memory, sizeof game_memory, rules, NULL, 0, &game, NULL));
    GIVES(OK, lockball_game_info(game, &info));
    EXPECT(info.mode == mode);
    return game;
}

static LockballWorld *free_play(void *place, const LockballGame *game) {
    LockballWorld *world = NULL;
    GIVES(OK, lockball_world_free_play(place, LOCKBALL_WORLD_SIZE, game, seats, 2, &world));
    return world;
}

// Until the first event of a kind, within five seconds.
static LockballEvent play_until(LockballWorld *world, const LockballGame *game, LockballEventKind kind) {
    for (int tick = 0;; tick++) {
        LockballEvents events;
        EXPECT(tick < 600);
        GIVES(OK, lockball_world_step(world, game, NULL, 0, &events));
        for (uint32_t index = 0; index < events.count; index++) {
            if (events.items[index].kind == kind) return events.items[index];
        }
    }
}

static void a_match_moves_into_a_fresh_world_on_every_tick(LockballChoice mode) {
    const LockballGame *game = game_of(mode);
    LockballWorld *world = free_play(memory, game);
    const LockballCarState striker = {.position = {-500, 900, 20}, .orientation = {0, 0, 0, 1}, .velocity = {1500, 0, 0}, .boost = 50};
    GIVES(OK, lockball_world_set_ball(world, game, &(LockballBall){.position = {0, 930, 104}}, NULL));
    GIVES(OK, lockball_world_set_car(world, game, 0, &striker, NULL));
    for (int tick = 0; tick < 600; tick++) {
        const LockballInput input = {.buttons = tick < 20 ? LOCKBALL_BOOST : 0};
        GIVES(OK, lockball_world_step(world, game, &input, 1, NULL));
        LockballWorld *fresh = free_play(other_memory, game);
        move_world(game, world, fresh);
        EXPECT(hash_of(fresh) == hash_of(world));
    }
}

static void a_placed_puck_reads_back_and_turns(void) {
    const LockballGame *game = game_of(LOCKBALL_CHOICE_MODE_SNOWDAY);
    LockballWorld *world = free_play(memory, game);
    LockballPuck puck = {.ball = {.position = {10, 20, 500}, .spin = {0, 0, 3}}, .orientation = {2, 0, 0, 0}};
    LockballFullBall full;
    GIVES(OK, lockball_world_set_puck(world, game, &puck, NULL));
    GIVES(OK, lockball_world_full_ball(world, &full));
    EXPECT(full.orientation[0] == 1 && full.position[1] == 20);
    GIVES(OK, lockball_world_step(world, game, NULL, 0, NULL));
    GIVES(OK, lockball_world_puck(world, &puck));
    EXPECT(is_near(puck.orientation[0], 1) && puck.orientation[1] > 0.01F && puck.ball.position.z < 500);

    full.orientation[0] = 0;
    GIVES(STATE, lockball_world_set_full_ball(world, game, &full, NULL));
    GIVES(STATE, lockball_world_set_puck(world, game, &(LockballPuck){.ball = puck.ball}, NULL));
    GIVES(STATE, lockball_world_set_puck(kickoff(memory), standard_game(), &puck, NULL));
    GIVES(ARGUMENT, lockball_world_puck(kickoff(memory), &puck));
}

static void a_charged_ball_opens_a_tile_and_falls_through(void) {
    const LockballGame *game = game_of(LOCKBALL_CHOICE_MODE_DROPSHOT);
    LockballWorld *world = free_play(memory, game);
    LockballTile tile;
    GIVES(OK, lockball_world_tile(world, LOCKBALL_ORANGE, 18, &tile));
    EXPECT(tile.state == LOCKBALL_TILE_STATE_WHOLE && is_near(tile.centre.x, -383.2F) && is_near(tile.centre.y, 791.1F));
    EXPECT(is_near(tile.radius, 442.5F) && is_near(tile.strip, 127.4F));

    LockballMatch match;
    GIVES(OK, lockball_world_match(world, &match));
    match.tiles[LOCKBALL_ORANGE][18] = LOCKBALL_TILE_STATE_OPEN + 1;
    GIVES(STATE, lockball_world_set_match(world, game, &match, NULL));
    match.tiles[LOCKBALL_ORANGE][18] = LOCKBALL_TILE_STATE_CRACKED;
    GIVES(OK, lockball_world_set_match(world, game, &match, NULL));

    LockballFullBall ball;
    LockballCharge charge;
    const LockballBall falling = {.position = {tile.centre.x, tile.centre.y, 500}, .velocity = {0, 0, -100}};
    GIVES(OK, lockball_world_set_ball(world, game, &falling, NULL));
    GIVES(OK, lockball_world_charge(world, &charge));
    EXPECT(charge.team == LOCKBALL_NONE && charge.amount == 0);
    GIVES(OK, lockball_world_full_ball(world, &ball));
    ball.charge_team = LOCKBALL_BLUE;
    ball.charge = 3000;
    GIVES(OK, lockball_world_set_full_ball(world, game, &ball, NULL));
    GIVES(OK, lockball_world_charge(world, &charge));
    EXPECT(charge.team == LOCKBALL_BLUE && charge.amount == 3000 && charge.level == 1);

    const LockballEvent damage = play_until(world, game, LOCKBALL_EVENT_KIND_DAMAGE);
    EXPECT(damage.team == LOCKBALL_ORANGE && damage.tile == 18 && damage.car == LOCKBALL_NONE);
    GIVES(OK, lockball_world_tile(world, LOCKBALL_ORANGE, 18, &tile));
    EXPECT(tile.state == LOCKBALL_TILE_STATE_OPEN);
    GIVES(OK, lockball_world_tile(world, LOCKBALL_ORANGE, 19, &tile));
    EXPECT(tile.state == LOCKBALL_TILE_STATE_CRACKED);
    const LockballEvent goal = play_until(world, game, LOCKBALL_EVENT_KIND_GOAL);
    EXPECT(goal.team == LOCKBALL_BLUE && goal.tile == LOCKBALL_NONE);

    GIVES(ARGUMENT, lockball_world_tile(world, LOCKBALL_BLUE, LOCKBALL_TILES_PER_TEAM, &tile));
    GIVES(ARGUMENT, lockball_world_tile(world, LOCKBALL_BLUE, 256, &tile));
    GIVES(ARGUMENT, lockball_world_tile(world, LOCKBALL_NONE, 0, &tile));
    GIVES(ARGUMENT, lockball_world_tile(kickoff(memory), LOCKBALL_BLUE, 0, &tile));
}

#define FILL_FROM(field, type, value, byte) memset((char *)&(value) + offsetof(type, field), byte, sizeof(type) - offsetof(type, field))

static void soccer_does_not_read_the_fields_of_other_modes(int filler) {
    LockballWorld *world = kickoff(memory);
    const uint64_t before = hash_of(world);
    LockballFullBall ball;
    LockballMatch match;
    GIVES(OK, lockball_world_full_ball(world, &ball));
    GIVES(OK, lockball_world_match(world, &match));
    FILL_FROM(orientation, LockballFullBall, ball, filler);
    FILL_FROM(tiles, LockballMatch, match, filler);
    GIVES(OK, lockball_world_set_full_ball(world, standard_game(), &ball, NULL));
    GIVES(OK, lockball_world_set_match(world, standard_game(), &match, NULL));
    EXPECT(hash_of(world) == before);
}

void test_modes(void) {
    for (LockballChoice mode = LOCKBALL_CHOICE_MODE_SOCCAR; mode <= LOCKBALL_CHOICE_MODE_DROPSHOT; mode++) {
        a_match_moves_into_a_fresh_world_on_every_tick(mode);
    }
    a_placed_puck_reads_back_and_turns();
    a_charged_ball_opens_a_tile_and_falls_through();
    soccer_does_not_read_the_fields_of_other_modes(0);
    soccer_does_not_read_the_fields_of_other_modes(0xa5);
}
