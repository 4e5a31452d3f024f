/* A CPU's walks are mostly row after row, so a thread works out only the first. From there it
 * counts on, through the rows of a tile and then through the tiles, with no division. */
#ifndef FERRY_DETAIL_ODOMETER_H
#define FERRY_DETAIL_ODOMETER_H

/* LLVM unrolls the loops below too late to keep the walk in registers, and wide vectors then stall
 * on loading what was stored in parts. With narrow ones, leaving it in memory is faster. */
#if FERRY_HAS_WIDE_VECTORS
#define FERRY_UNROLL_EARLY FERRY_PRAGMA(GCC unroll 6)
#else
#define FERRY_UNROLL_EARLY FERRY_UNROLL(6)
#endif

typedef struct {
    size_t number, end;             /* of the walks */
    int64_t corner[FERRY_MAX_RANK]; /* of the tile */
} ferry_odometer;

/* It ends after this one walk unless that is a whole row, of the piece or of a tile. */
FERRY_INLINE ferry_odometer ferry_odometer_at(const ferry_mdrange *range, int rank, int way,
                                              uint32_t piece_number, const ferry_walk *walk,
                                              size_t number, size_t end)
{
    ferry_odometer odometer = {number, number + 1, {0}};
    const ferry_piece *piece = &ferry_piece_of(range, piece_number);
    const int are_rows = way & FERRY_TILED ? (int)ferry_bricks_of(range, piece_number).are_rows
                                           : ferry_is_in_rows(piece);
    if (!walk->steps || !are_rows)
        return odometer;
    odometer.end = end;
    FERRY_UNROLL_EARLY
    for (int d = 0; d < rank; d++) {
        const int64_t index = walk->first.index[d];
        odometer.corner[d] = index - (index - range->box.lower[d]) % range->box.tile[d];
    }
    return odometer;
}

/* After the last row it returns 0, back at the corner. */
FERRY_INLINE int ferry_next_row_of_tile(const ferry_mdrange *range, int rank, ferry_order order,
                                        ferry_odometer *odometer, ferry_walk *walk)
{
    size_t rows = 1;
    FERRY_UNROLL_EARLY
    for (int speed = 1; speed < rank; speed++) {
        const int d = order == FERRY_LEFT ? speed : rank - 1 - speed;
        if (walk->axis_bit >> d & 1)
            continue;
        const int64_t next = ++walk->first.index[d], done = next - odometer->corner[d];
        walk->first.ordinal += range->stride[d];
        if (done < range->box.tile[d] && next < range->box.upper[d])
            return 1;
        walk->first.index[d] = odometer->corner[d];
        walk->first.ordinal -= (size_t)done * range->stride[d];
        /* Rows that overhang the box have numbers too. */
        odometer->number += (size_t)(range->box.tile[d] - done) * rows;
        rows *= (size_t)range->box.tile[d];
    }
    return 0;
}

FERRY_INLINE void ferry_next_tile(const ferry_mdrange *range, int rank, ferry_order order,
                                  ferry_odometer *odometer, ferry_walk *walk)
{
    FERRY_UNROLL_EARLY
    for (int speed = 0; speed < rank; speed++) {
        const int d = order == FERRY_LEFT ? speed : rank - 1 - speed;
        const int64_t width = range->box.tile[d], upper = range->box.upper[d];
        const int64_t last = odometer->corner[d];
        const int wraps = upper - last <= width;
        const int64_t corner = wraps ? range->box.lower[d] : last + width;
        walk->first.index[d] = odometer->corner[d] = corner;
        walk->first.ordinal += (size_t)(corner - last) * range->stride[d];
        if (walk->axis_bit >> d & 1)
            walk->steps = (uint32_t)(upper - corner < width ? upper - corner : width);
        if (!wraps)
            break;
    }
}

/* Compilers vectorise a body only if they know which index moves, and that it moves by one. So a
 * loop has a form for the plain rows of each order, numbered as that order, before the one for any
 * walk. Setting up wide vectors for that costs more than a short walk, whose form stays scalar. */
enum { FERRY_ANY_WALK = 2, FERRY_SHORT_WALK };

/* LLVM would put the 64-bit indices into narrow vectors, which is slower on long rows and in any
 * reduction. */
#if defined(__clang__) && !FERRY_HAS_WIDE_VECTORS
enum { FERRY_SHUNS_VECTORS = 1 };
#else
enum { FERRY_SHUNS_VECTORS = 0 };
#endif

/* Under LLVM, one more form would slow the plain rows. */
#if defined(__clang__) || !FERRY_HAS_WIDE_VECTORS
enum { FERRY_HAS_SHORT_FORM = 0 };
#define FERRY_KEEP_FORM
#else
enum { FERRY_HAS_SHORT_FORM = 1 };
#define FERRY_KEEP_FORM FERRY_IF(kept, ferry_keep_form(ferry_form, &ferry_route))

/* GCC vectorises no loop that passes a value through an `asm`, even an empty one. */
FERRY_INLINE int ferry_keep_form(int form, ferry_walk *walk)
{
    if (form == FERRY_SHORT_WALK)
        __asm__("" : "+r"(walk->steps));
    return 1;
}
#endif

FERRY_INLINE uint32_t ferry_fastest_bit(int rank, int order)
{
    return order == FERRY_LEFT ? 1U : 1U << (rank - 1);
}

FERRY_INLINE int ferry_form_of(const ferry_mdrange *range, int rank, int way,
                               const ferry_walk *walk)
{
    enum { FERRY_SHORTEST_WALK_IN_VECTORS = 16, FERRY_LONGEST_ROW_IN_NARROW_VECTORS = 16 };
    const int order = range->box.inner == FERRY_LEFT ? FERRY_LEFT : FERRY_RIGHT;
    const int is_plain =
        walk->axis_bit == ferry_fastest_bit(rank, order) && walk->leap == 1 && walk->stride == 1;
    if (FERRY_HAS_SHORT_FORM && !is_plain && walk->steps < FERRY_SHORTEST_WALK_IN_VECTORS)
        return FERRY_SHORT_WALK;
    const int gains = !FERRY_SHUNS_VECTORS || (!(way & FERRY_READING) &&
                                               walk->steps <= FERRY_LONGEST_ROW_IN_NARROW_VECTORS);
    return is_plain && gains ? order : FERRY_ANY_WALK;
}

/* Changes nothing, but gives the compiler what the form knows as constants. */
FERRY_INLINE void ferry_assume_form(int rank, int form, ferry_walk *walk)
{
    if (form >= FERRY_ANY_WALK)
        return;
    walk->axis_bit = ferry_fastest_bit(rank, form);
    walk->stride = walk->leap = 1;
}

/* Calls a function with that order as a constant, which makes each dimension one. */
#define FERRY_IN_ORDER(order, function, grid, rank, ...)                   \
    ((order) == FERRY_LEFT ? function(grid, rank, FERRY_LEFT, __VA_ARGS__) \
                           : function(grid, rank, FERRY_RIGHT, __VA_ARGS__))

FERRY_INLINE void ferry_count_on(const ferry_mdrange *range, const ferry_piece *piece, int rank,
                                 int way, int form, ferry_odometer *odometer, ferry_walk *walk)
{
    const ferry_order inner = form >= FERRY_ANY_WALK ? range->box.inner : (ferry_order)form;
    if (++odometer->number == odometer->end)
        return;
    if (!(way & FERRY_TILED)) {
        walk->first.ordinal += walk->steps;
        if (rank > 2)
            *walk = FERRY_IN_ORDER(inner, ferry_carry, piece, rank, *walk);
        else if (inner == FERRY_LEFT)
            walk->first.index[1]++;
        else
            walk->first.index[0]++;
    } else if (!FERRY_IN_ORDER(inner, ferry_next_row_of_tile, range, rank, odometer, walk)) {
        FERRY_IN_ORDER(range->box.outer, ferry_next_tile, range, rank, odometer, walk);
    }
}

// clang-format off
#define FERRY_EACH_ROW(rank, way)                                                               \
    FERRY_AROUND(rows, ferry_next = (uint32_t)ferry_rows.end - 1,                               \
                 ferry_odometer ferry_rows = ferry_odometer_at(                                 \
                     ferry_range, rank, way, ferry_piece_number,                                \
                     &ferry_route, ferry_next, ferry_walks.end))                                \
    FERRY_LET(const int, ferry_row_form, ferry_form_of(ferry_range, rank, way, &ferry_route))   \
    FERRY_PRAGMA(GCC unroll 4)                                                                  \
    for (int ferry_form = 0; ferry_form <= FERRY_ANY_WALK + FERRY_HAS_SHORT_FORM; ferry_form++) \
    FERRY_IF(form, ferry_form == ferry_row_form)                                                \
    for (ferry_assume_form(rank, ferry_form, &ferry_route); ferry_rows.number < ferry_rows.end; \
         ferry_count_on(ferry_range, ferry_part, rank, way, ferry_form, &ferry_rows,            \
                        &ferry_route))
// clang-format on

#endif
