#include "check.h"

static MEMORY(rules_memory, LOCKBALL_RULES_SIZE);
static MEMORY(game_memory, LOCKBALL_GAME_SIZE + 8);
static uint8_t file_bytes[1 << 22];

static size_t read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    const size_t length = fread(file_bytes, 1, sizeof file_bytes, file);
    fclose(file);
    EXPECT(length < sizeof file_bytes);
    return length;
}

static LockballRules *standard_rules(void) {
    LockballRules *rules = NULL;
    GIVES(OK, lockball_rules_init(rules_memory, sizeof rules_memory, &rules));
    return rules;
}

static LockballGameInfo info_of(const LockballGame *game) {
    LockballGameInfo info;
    GIVES(OK, lockball_game_info(game, &info));
    return info;
}

static void null_short_and_misaligned_memory_is_refused(void) {
    LockballGame *game = NULL;
    LockballText why;
    GIVES(NULL, lockball_game_init(NULL, LOCKBALL_GAME_SIZE, NULL, NULL, 0, &game, NULL));
    GIVES(NULL, lockball_game_init(game_memory, LOCKBALL_GAME_SIZE, NULL, NULL, 0, NULL, NULL));
    GIVES(NULL, lockball_game_init(game_memory, LOCKBALL_GAME_SIZE, NULL, NULL, 9, &game, NULL));
    GIVES(MISALIGNED, lockball_game_init((char *)game_memory + offsetof(Aligned, second) / 2, LOCKBALL_GAME_SIZE, NULL, NULL, 0, &game, NULL));
    GIVES(SHORT, lockball_game_init(game_memory, LOCKBALL_GAME_SIZE - 1, NULL, NULL, 0, &game, &why));
    EXPECT(game == NULL && strstr(why.text, "short"));
}

static void a_refused_rule_says_why_and_changes_nothing(void) {
    LockballRules *rules = standard_rules();
    LockballText text;
    GIVES(OK, lockball_rules_set(rules, "gravity", "325.5", NULL));
    GIVES(RULES, lockball_rules_set(rules, "gravity", "30000", &text));
    EXPECT(strstr(text.text, "gravity"));
    GIVES(RULES, lockball_rules_set(rules, "levity", "1", NULL));
    GIVES(ARGUMENT, lockball_rules_set(rules, "gravity", "\xff", NULL));
    GIVES(NULL, lockball_rules_set(rules, NULL, "1", NULL));
    GIVES(RULES, lockball_rules_set_all(rules, "gravity=100\nstability", NULL));
    GIVES(OK, lockball_rules_get(rules, "gravity", &text));
    EXPECT(strcmp(text.text, "325.5") == 0);
}

static void a_rule_overrides_a_mode_that_stands_after_it(void) {
    LockballRules *rules = standard_rules();
    LockballText text;
    GIVES(OK, lockball_rules_set_all(rules, "boost-start=33.33333\nMode=heatseeker\n", NULL));
    GIVES(OK, lockball_rules_get(rules, "boost-start", &text));
    EXPECT(strncmp(text.text, "33.3", 4) == 0);
    GIVES(OK, lockball_rules_get(rules, "mode", &text));
    EXPECT(strcmp(text.text, "heatseeker") == 0);
}

static void typed_setters_change_the_rules_that_text_does(void) {
    LockballRules *rules = standard_rules();
    LockballText text;
    GIVES(OK, lockball_rules_set_number(rules, "gravity", 325.5, NULL));
    GIVES(RULES, lockball_rules_set_number(rules, "gravity", 1e9, NULL));
    GIVES(RULES, lockball_rules_set_switch(rules, "gravity", true, NULL));
    GIVES(OK, lockball_rules_get(rules, "gravity", &text));
    EXPECT(strcmp(text.text, "325.5") == 0);
    GIVES(OK, lockball_rules_set_switch(rules, "stability", false, NULL));
    GIVES(OK, lockball_rules_get(rules, "stability", &text));
    EXPECT(strcmp(text.text, "off") == 0);
    GIVES(OK, lockball_rules_choose(rules, LOCKBALL_CHOICE_DEMOLITIONS_FRIENDLY_FIRE));
    GIVES(ARGUMENT, lockball_rules_choose(rules, 1000));
    GIVES(OK, lockball_rules_get(rules, "demolitions", &text));
    EXPECT(strcmp(text.text, "friendly-fire") == 0);
    GIVES(OK, lockball_rules_choose(rules, LOCKBALL_CHOICE_MODE_HOOPS));
    GIVES(OK, lockball_rules_get(rules, "ball-radius", &text));
    EXPECT(strcmp(text.text, "96.3831") == 0);
    GIVES(OK, lockball_rules_set(rules, "mode", "heatseeker", NULL));
    GIVES(OK, lockball_rules_get(rules, "boost-use", &text));
    EXPECT(strcmp(text.text, "0") == 0);
}

static void a_changed_preset_shows_in_its_shape(void) {
    LockballRules *rules = standard_rules();
    LockballGame *game = NULL;
    LockballShape shape;
    uint8_t merc = 0;
    GIVES(OK, lockball_rules_set_preset(rules, "merc", "hitbox-length", "130", NULL));
    GIVES(ARGUMENT, lockball_rules_set_preset(rules, "bus", "hitbox-length", "130", NULL));
    GIVES(OK, lockball_rules_find_preset(rules, "merc", &merc));
    GIVES(OK, lockball_game_init(game_memory, sizeof game_memory, rules, NULL, 0, &game, NULL));
    GIVES(OK, lockball_game_shape(game, merc, &shape));
    EXPECT(merc == 5 && shape.hitbox_size.x == 130.0F && shape.wheels[0].mount.x == 51.25F);
    GIVES(ARGUMENT, lockball_game_shape(game, 6, &shape));
    EXPECT(info_of(game).fingerprint != info_of(standard_game()).fingerprint);
}

static void the_standard_field_has_six_big_pads(void) {
    const LockballGameInfo info = info_of(standard_game());
    LockballPad pad;
    int big = 0;
    for (size_t index = 0; index < info.pad_count; index++) {
        GIVES(OK, lockball_game_pad(standard_game(), index, &pad));
        big += pad.is_big;
    }
    EXPECT(info.pad_count == 34 && big == 6 && info.ball_radius == 91.25F);
    GIVES(ARGUMENT, lockball_game_pad(standard_game(), info.pad_count, &pad));
}

static void rules_from_the_command_are_read_and_written_back(const char *path) {
    const size_t length = read_file(path);
    LockballRules *rules = standard_rules();
    LockballText gravity;
    uint8_t again[LOCKBALL_MAX_RULES_BYTES];
    size_t again_length = 0;
    GIVES(RULES, lockball_rules_decode(rules, file_bytes, length - 1, NULL));
    GIVES(OK, lockball_rules_decode(rules, file_bytes, length, NULL));
    GIVES(OK, lockball_rules_get(rules, "gravity", &gravity));
    GIVES(SHORT, lockball_rules_encode(rules, again, length - 1, &again_length));
    GIVES(OK, lockball_rules_encode(rules, again, sizeof again, &again_length));
    EXPECT(strcmp(gravity.text, "325") == 0 && again_length == length && memcmp(again, file_bytes, length) == 0);
}

static void a_baked_arena_is_checked_and_used(const char *path) {
    const size_t length = read_file(path);
    LockballGame *game = NULL;
    GIVES(ARENA, lockball_game_init(game_memory, sizeof game_memory, NULL, file_bytes, length - 1, &game, NULL));
    GIVES(OK, lockball_game_init(game_memory, sizeof game_memory, NULL, file_bytes, length, &game, NULL));
    EXPECT(info_of(game).fingerprint != info_of(standard_game()).fingerprint);

    const uint64_t checked = info_of(game).fingerprint;
    GIVES(ARENA, lockball_game_init_for_joining(game_memory, sizeof game_memory, file_bytes, length - 1, &game, NULL));
    GIVES(OK, lockball_game_init_for_joining(game_memory, sizeof game_memory, file_bytes, length, &game, NULL));
    EXPECT(info_of(game).fingerprint == checked);
}

void test_games(const char *rules_file, const char *arena_file) {
    null_short_and_misaligned_memory_is_refused();
    a_refused_rule_says_why_and_changes_nothing();
    a_rule_overrides_a_mode_that_stands_after_it();
    typed_setters_change_the_rules_that_text_does();
    a_changed_preset_shows_in_its_shape();
    the_standard_field_has_six_big_pads();
    rules_from_the_command_are_read_and_written_back(rules_file);
    a_baked_arena_is_checked_and_used(arena_file);
}
