/* A macro that stands before a statement can only wrap it in loops. These run it once, and the
 * optimiser removes them. */
#ifndef FERRY_DETAIL_SCOPE_H
#define FERRY_DETAIL_SCOPE_H

#include <ferry/intrinsics.h>

#define FERRY_UNUSED __attribute__((unused))

/* GCC guesses that a loop goes round about ten times. Over a nest of these its counts overflow, and
 * it then takes the body for cold code, which it does not unroll. */
#if FERRY_SIMD_LANES > 1 && !FERRY_IS_NATIVE
#define FERRY_EVEN_ODDS(flag) __builtin_expect_with_probability(flag, 1, 0.5)
#else
#define FERRY_EVEN_ODDS(flag) flag
#endif

// clang-format off
/* Makes a declaration before the statement that follows, and evaluates `after` behind it. */
#define FERRY_AROUND(label, after, ...)               \
    for (int ferry_in_##label = 1; FERRY_EVEN_ODDS(ferry_in_##label);) \
        for (__VA_ARGS__; FERRY_EVEN_ODDS(ferry_in_##label); after, ferry_in_##label = 0)
// clang-format on

#define FERRY_LET(type, name, ...) FERRY_AROUND(name, (void)0, type name FERRY_UNUSED = __VA_ARGS__)

/* An `if` that cannot capture the user's `else`. */
#define FERRY_IF(label, condition)                                              \
    for (int ferry_if_##label = (condition); FERRY_EVEN_ODDS(ferry_if_##label); \
         ferry_if_##label = 0)

/* A call to one of these that the optimiser cannot remove fails the compilation. */
#if defined(__OPTIMIZE__) && !FERRY_IS_PORTABLE
__attribute__((
    error("items run in no order, so `break` cannot end a Ferry loop; use `continue`"))) int
ferry_refuse_break(void);
__attribute__((error("threads would share a `private` variable; declare it inside the body"))) int
ferry_refuse_private(void);
#else
#define ferry_refuse_break() 0
#define ferry_refuse_private() 0
#endif

// clang-format off
/* Declares the variable of a user's body, which only `break` leaves with the flag still set. */
#define FERRY_ITEM(type, name, ...)                                            \
    for (int ferry_in_##name = 1; ferry_in_##name;                             \
         (void)(ferry_in_##name && ferry_refuse_break()), ferry_in_##name = 0) \
        for (const type name FERRY_UNUSED = __VA_ARGS__; ferry_in_##name; ferry_in_##name = 0)
// clang-format on

/* FERRY_MAP(f, (, (a, b), (c, d))) is f(a, b) f(c, d). */
#define FERRY_MAP(f, list) FERRY_MAP_LIST(f, FERRY_UNPACK list)
#define FERRY_UNPACK(...) __VA_ARGS__
#define FERRY_MAP_LIST(f, ...) \
    FERRY_MAP_PICK(__VA_ARGS__, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, )(f, __VA_ARGS__, )
#define FERRY_MAP_PICK(empty, a, b, c, d, e, f, g, h, i, count, ...) FERRY_MAP_##count
#define FERRY_MAP_0(f, ...)
#define FERRY_MAP_1(f, empty, first, ...) f first
#define FERRY_MAP_2(f, empty, first, ...) f first FERRY_MAP_1(f, , __VA_ARGS__)
#define FERRY_MAP_3(f, empty, first, ...) f first FERRY_MAP_2(f, , __VA_ARGS__)
#define FERRY_MAP_4(f, empty, first, ...) f first FERRY_MAP_3(f, , __VA_ARGS__)
#define FERRY_MAP_5(f, empty, first, ...) f first FERRY_MAP_4(f, , __VA_ARGS__)
#define FERRY_MAP_6(f, empty, first, ...) f first FERRY_MAP_5(f, , __VA_ARGS__)
#define FERRY_MAP_7(f, empty, first, ...) f first FERRY_MAP_6(f, , __VA_ARGS__)
#define FERRY_MAP_8(f, empty, first, ...) f first FERRY_MAP_7(f, , __VA_ARGS__)
#define FERRY_MAP_9(f, ...) a_loop_takes_at_most_8_reductions

#endif
