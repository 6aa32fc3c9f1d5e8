// What wasm2c's output and runtime take for granted, and TinyCC lacks.
#include <stdint.h>
#include <stdlib.h>

#define __has_builtin(name) HAS_##name
#define HAS___builtin_add_overflow 1
#define _Thread_local
#define __builtin_unreachable() abort()
// It is used only on unsigned values.
#define __builtin_add_overflow(first, second, sum) ((*(sum) = (first) + (second)) < (first))

static inline int leading_zeros(uint64_t bits, int width) {
    for (; bits != 0; bits >>= 1) width--;
    return width;
}

static inline int ones(uint64_t bits) {
    int count = 0;
    for (; bits != 0; bits &= bits - 1) count++;
    return count;
}

#define __builtin_clz(bits) leading_zeros((uint32_t)(bits), 32)
#define __builtin_clzll(bits) leading_zeros(bits, 64)
#define __builtin_ctz(bits) ones((uint32_t)(~(bits) & ((bits) - 1)))
#define __builtin_ctzll(bits) ones(~(bits) & ((bits) - 1))
#define __builtin_popcount(bits) ones((uint32_t)(bits))
#define __builtin_popcountll(bits) ones(bits)
