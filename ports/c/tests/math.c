// The long numbers are what the same formulas give in Rust.

#include "check.h"

static const LockballScalar a = -12345678, b = 234567;
static const LockballGain gain = 5000001;
static const LockballUnit unit = 400000003;

static bool is_vector(LockballVector vector, int32_t x, int32_t y, int32_t z) {
    return vector.x == x && vector.y == y && vector.z == z;
}

static bool is_whole(LockballVector vector, int32_t x, int32_t y, int32_t z) {
    return is_vector(vector, x * LOCKBALL_SCALAR_ONE, y * LOCKBALL_SCALAR_ONE, z * LOCKBALL_SCALAR_ONE);
}

static bool is_turn(LockballQuaternion turn, int32_t x, int32_t y, int32_t z, int32_t w) {
    return turn.x == x && turn.y == y && turn.z == z && turn.w == w;
}

static void numbers_have_the_bits_of_rust(void) {
    EXPECT(lockball_add(a, b) == a + b && lockball_sub(a, b) == a - b && lockball_abs(a) == -a);
    EXPECT(lockball_mul(a, b) == -44187754 && lockball_div(a, b) == -3449276);
    EXPECT(lockball_mul_gain(a, gain) == -14717198 && lockball_div_gain(a, gain) == -10356303);
    EXPECT(lockball_mul_unit(a, unit) == -4599123 && lockball_div_unit(a, unit) == -33140176);
    EXPECT(lockball_lerp(a, b, unit) == -7659171 && lockball_sqrt(b) == 123986);
    EXPECT(lockball_sin(gain) == 997661704 && lockball_cos(gain) == 396979380 && lockball_atan2(a, b) == -6508715);
    EXPECT(lockball_wide_mul(a, b) == (int64_t)a * b);
}

static void formats_convert(void) {
    const LockballScalar as_scalar = lockball_scalar_ratio(-3, 2);
    const LockballGain as_gain = lockball_gain_ratio(-3, 2);
    const LockballUnit as_unit = lockball_unit_ratio(-3, 2);
    EXPECT(lockball_scalar_to_float(as_scalar) == -1.5f && lockball_gain_to_float(as_gain) == -1.5f);
    EXPECT(lockball_unit_to_float(as_unit) == -1.5f);
    EXPECT(lockball_scalar_to_gain(as_scalar) == as_gain && lockball_scalar_to_unit(as_scalar) == as_unit);
    EXPECT(lockball_gain_to_scalar(as_gain) == as_scalar && lockball_gain_to_unit(as_gain) == as_unit);
    EXPECT(lockball_unit_to_scalar(as_unit) == as_scalar && lockball_unit_to_gain(as_unit) == as_gain);
    EXPECT(lockball_to_int(as_scalar + 1) == -2 && lockball_round(as_scalar) == lockball_from_int(-2));
}

static void vectors_have_the_bits_of_rust(void) {
    const LockballVector u = lockball_vector_from_ints(30, -40, 120), v = lockball_vector_from_ints(-7, 2, 5);
    EXPECT(is_whole(lockball_vector_add(u, v), 23, -38, 125) && is_whole(lockball_vector_sub(u, v), 37, -42, 115));
    EXPECT(lockball_vector_dot(u, v) == lockball_from_int(310) && is_whole(lockball_vector_cross(u, v), -440, -990, -220));
    EXPECT(is_vector(lockball_vector_scale(u, b), 7037010, -9382680, 28148040));
    EXPECT(is_vector(lockball_vector_scale_gain(u, gain), 2343750, -3125001, 9375002));
    EXPECT(is_vector(lockball_vector_scale_unit(u, unit), 732422, -976563, 2929688));
    EXPECT(is_vector(lockball_vector_lerp(u, v, unit), 1062760, -1596049, 5056703));
    const LockballScalar length = lockball_vector_length(u);
    EXPECT(length == lockball_from_int(130));
    EXPECT(lockball_vector_longer_than(u, length - 1) && !lockball_vector_longer_than(u, length));

    const LockballDirection way = lockball_vector_direction(u);
    EXPECT(way.x == 247786575 && way.y == -330382100 && way.z == 991146299);
    EXPECT(lockball_vector_along(v, way) == 156278 && is_vector(lockball_direction_times(way, b), 54131, -72174, 216523));
    const LockballWideVector wide = lockball_vector_wide_scale(u, a);
    EXPECT(wide.x == (int64_t)u.x * a && wide.y == (int64_t)u.y * a && wide.z == (int64_t)u.z * a);
}

static void rotations_have_the_bits_of_rust(void) {
    const LockballVector axis = lockball_vector_from_ints(30, -40, 120), v = lockball_vector_from_ints(-7, 2, 5);
    const LockballQuaternion yaw = lockball_quaternion_from_yaw(gain), turn = lockball_quaternion_from_axis_angle(axis, gain);
    EXPECT(is_turn(yaw, 0, 0, 602771883, 888587397) && is_turn(turn, 139101204, -185468272, 556404815, 888587397));
    EXPECT(is_turn(lockball_quaternion_inverse(turn), -turn.x, -turn.y, -turn.z, turn.w));
    EXPECT(is_turn(lockball_quaternion_mul(yaw, turn), 219232064, -75398455, 959290009, 423008934));
    EXPECT(is_turn(lockball_quaternion_slerp(yaw, turn, unit), 52183296, -69577727, 588824212, 893668504));
    EXPECT(is_vector(lockball_quaternion_to_world(turn, v), -352975, -445567, 109023));
    EXPECT(is_vector(lockball_quaternion_to_local(turn, v), 59220, 481871, 315120));

    const LockballEuler given = {gain, LOCKBALL_GAIN_ONE / 2, -LOCKBALL_GAIN_ONE / 4};
    const LockballQuaternion tilted = lockball_quaternion_from_euler(given);
    const LockballEuler found = lockball_quaternion_to_euler(tilted);
    EXPECT(is_turn(tilted, 255304981, -145310597, 606884841, 835653332));
    EXPECT(found.yaw == 5000000 && found.pitch == given.pitch && found.roll == given.roll);
}

static void the_generator_has_the_sequence_of_rust(void) {
    LockballRandom random = {7};
    EXPECT(lockball_random_next(&random) == 1674306020);
    EXPECT(lockball_random_next(&random) == 72105175);
    EXPECT(lockball_random_below(&random, 1000) == 900);
    EXPECT(lockball_random_below(&random, 0) == 0 && lockball_random_next(NULL) == 0);
}

static void what_does_not_fit_saturates(void) {
    EXPECT(lockball_add(INT32_MAX, 1) == INT32_MAX && lockball_sub(0, INT32_MIN) == INT32_MAX);
    EXPECT(lockball_mul(INT32_MIN, INT32_MAX) == INT32_MIN && lockball_abs(INT32_MIN) == INT32_MAX);
    EXPECT(lockball_div(-1, 0) == INT32_MIN && lockball_div(0, 0) == 0 && lockball_div_unit(INT32_MIN, -1) == INT32_MAX);
    EXPECT(lockball_from_int(32768) == INT32_MAX && lockball_round(INT32_MAX) == INT32_MAX && lockball_sqrt(-1) == 0);
    EXPECT(lockball_scalar_to_unit(lockball_from_int(2)) == INT32_MAX);
}

// An overflow in any of these would abort a debug build.
static void any_bits_are_safe(void) {
    static const int32_t edges[] = {INT32_MIN, -1, 0, 1, INT32_MAX};
    for (int index = 0; index < 5 * 5 * 5; index++) {
        const int32_t x = edges[index % 5], y = edges[index / 5 % 5], z = edges[index / 25];
        const LockballVector u = {x, y, z}, v = {z, x, y};
        const LockballDirection way = {y, z, x};
        const LockballQuaternion not_unit = {x, y, z, x}, turn = lockball_quaternion_from_axis_angle(u, x);
        EXPECT(is_vector(lockball_quaternion_to_world(not_unit, u), x, y, z));
        EXPECT(lockball_vector_length(u) >= 0 && lockball_vector_dot(u, u) >= 0);
        EXPECT(lockball_abs(lockball_atan2(y, x)) <= LOCKBALL_PI && lockball_abs(lockball_sin(x)) <= LOCKBALL_UNIT_ONE);
        EXPECT((lockball_vector_direction(u).x == 0) == (x == 0) || lockball_vector_longer_than(u, 2));
        lockball_vector_along(lockball_vector_lerp(u, lockball_vector_cross(u, v), z), way);
        lockball_quaternion_to_local(turn, lockball_direction_times(way, z));
        lockball_quaternion_to_euler(lockball_quaternion_slerp(turn, lockball_quaternion_from_euler((LockballEuler){x, y, z}), z));
    }
}

void test_maths(void) {
    numbers_have_the_bits_of_rust();
    formats_convert();
    vectors_have_the_bits_of_rust();
    rotations_have_the_bits_of_rust();
    the_generator_has_the_sequence_of_rust();
    what_does_not_fit_saturates();
    any_bits_are_safe();
}
