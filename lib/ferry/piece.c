/* Cuts a grid into pieces, and chooses how lanes walk each. detail/walk.h does the walking. */
#include "loops.h"

enum { AMPLE_STEPS = 16, ENOUGH_STEPS = 32, FEW_RUNS = 4, MANY_BLOCKS = 64 };

int64_t ferry_grid_points(const ferry_grid *grid)
{
    int64_t points = 1;
    for (int d = 0; d < grid->rank; d++) {
        const int64_t extent = grid->extent[d];
        points =
            extent && points > FERRY_MAX_POINTS / extent ? FERRY_MAX_POINTS + 1 : points * extent;
    }
    return points;
}

int64_t ferry_evenly(int64_t length, int64_t most)
{
    if (length < 1 || most < 1)
        return 1;
    return (int64_t)ferry_divide_up((size_t)length, ferry_divide_up((size_t)length, (size_t)most));
}

ferry_radix ferry_grid_radix(const ferry_grid *grid)
{
    ferry_radix radix = {.order = grid->order};
    for (int speed = 0; speed < grid->rank; speed++)
        radix.extent[speed] =
            ferry_divisor_of((uint32_t)grid->extent[ferry_grid_dimension(grid, speed)]);
    return radix;
}

typedef struct {
    int speed; /* of the dimension that is walked */
    size_t leap, columns, block_points, alignment, steps, runs, bundle_shift, walks;
} route;

static route route_along(const ferry_grid *grid, ferry_pace pace, int speed, size_t alignment)
{
    size_t stride = 1;
    for (int faster = 0; faster < speed; faster++)
        stride *= (size_t)grid->extent[ferry_grid_dimension(grid, faster)];
    const size_t points = (size_t)ferry_grid_points(grid);
    const size_t block = stride * (size_t)grid->extent[ferry_grid_dimension(grid, speed)];
    size_t leap = ferry_divide_up(pace.columns, stride);
    while (leap * stride % alignment != 0)
        leap++;
    const size_t columns = leap * stride;
    const size_t rows = ferry_divide_up(block + alignment - 1, columns);
    /* A few longer runs are better than as many whole ones and a short one. */
    const size_t whole_runs = rows / pace.steps;
    const bool ends_short = whole_runs < FEW_RUNS && rows % pace.steps <= pace.steps / 8;
    const size_t steps = pace.steps > 1 && (whole_runs < 2 || ends_short)
                             ? ferry_divide_up(rows, whole_runs ? whole_runs : 1)
                             : pace.steps;
    const size_t runs = ferry_divide_up(rows, steps);
    const size_t blocks = ferry_divide_up(points, block);
    /* Only along the fastest dimension are the rows of adjacent blocks neighbours. */
    const size_t shift = speed == 0 && runs > 1 && blocks >= MANY_BLOCKS ? pace.bundle_shift : 0;
    const size_t walks = (ferry_divide_up(blocks, 1U << shift) << shift) * runs * columns;
    return (route){speed, leap, columns, block, alignment, steps, runs, shift, walks};
}

/* Long walks pay for their first point, and the short run at the end of each block costs as much as
 * a whole one. */
static double worth_of(const route *way, const ferry_grid *grid, ferry_pace pace)
{
    const double mean_steps = (double)ferry_grid_points(grid) / (double)way->walks;
    if (mean_steps <= 1 || way->walks > pace.walks)
        return 0;
    const size_t slots = ferry_divide_up(way->steps, pace.batch) * pace.batch;
    const double useful_steps = fmin(fmax(pace.steps, AMPLE_STEPS), ENOUGH_STEPS);
    return fmin(mean_steps, useful_steps) * (double)way->steps / (double)slots * (double)way->runs /
           ((double)way->runs + 0.5) * (way->alignment > 1 ? 1 : pace.misaligned) *
           (way->alignment < FERRY_LINE_POINTS ? pace.splits_lines : 1) *
           (way->speed == 0 ? pace.fastest : 1);
}

/* A faster dimension keeps a lane's points closer together, so a slower one must be clearly better.
 */
static route choose_route(const ferry_grid *grid, ferry_pace pace)
{
    const size_t points = (size_t)ferry_grid_points(grid);
    if (pace.ignores_rows)
        return route_along(&(ferry_grid){.rank = 1, .extent = {(int64_t)points}}, pace, 0,
                           FERRY_LINE_POINTS);
    size_t widest = pace.misaligned < 1 ? FERRY_SECTOR_POINTS : 1;
    if (pace.splits_lines < 1)
        widest = FERRY_LINE_POINTS;
    route best = {.columns = points,
                  .block_points = points,
                  .alignment = 1,
                  .steps = 1,
                  .runs = 1,
                  .walks = points};
    double best_score = 0;
    for (int speed = pace.first_speed; speed < grid->rank && !(pace.only_fastest && best_score > 0);
         speed++)
        for (size_t alignment = widest; alignment; alignment /= FERRY_SECTOR_POINTS) {
            const route next = route_along(grid, pace, speed, alignment);
            const double score = worth_of(&next, grid, pace);
            if (score > 1.08 * best_score) {
                best = next;
                best_score = score;
            }
        }
    return best;
}

static ferry_piece make_piece(const ferry_grid *grid, ferry_pace pace, size_t first_ordinal)
{
    const route route = choose_route(grid, pace);
    ferry_piece piece = {.columns = ferry_divisor_of((uint32_t)route.columns),
                         .runs = ferry_divisor_of((uint32_t)route.runs),
                         .points = (uint32_t)ferry_grid_points(grid),
                         .block_points = (uint32_t)route.block_points,
                         .steps = (uint32_t)route.steps,
                         .walks = (uint32_t)route.walks,
                         .alignment_mask = (uint32_t)route.alignment - 1,
                         .bundle_shift = (uint32_t)route.bundle_shift,
                         .axis_bit = 1U << ferry_grid_dimension(grid, route.speed),
                         .leap = (uint32_t)route.leap,
                         .radix = ferry_grid_radix(grid),
                         .first_ordinal = first_ordinal};
    for (int d = 0; d < grid->rank; d++)
        piece.lower[d] = grid->lower[d];
    return piece;
}

/* Halving across the slowest dimension keeps the pieces in order. */
static void halve(ferry_grid *front, ferry_grid *back)
{
    int speed = front->rank - 1;
    while (front->extent[ferry_grid_dimension(front, speed)] == 1)
        speed--;
    const int d = ferry_grid_dimension(front, speed);
    *back = *front;
    front->extent[d] /= 2;
    back->extent[d] -= front->extent[d];
    back->lower[d] += front->extent[d];
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the points
uint32_t ferry_grid_cut(const ferry_grid *grid, ferry_pace pace, size_t first_ordinal,
                        ferry_stage *stages, uint32_t number)
{
    const int64_t points = ferry_grid_points(grid);
    if (points <= pace.walks) {
        if (stages)
            stages[number].piece =
                points ? make_piece(grid, pace, first_ordinal) : (ferry_piece){0};
        return number + FERRY_WAYS;
    }
    ferry_grid front = *grid, back;
    halve(&front, &back);
    const uint32_t next = ferry_grid_cut(&front, pace, first_ordinal, stages, number);
    if (stages)
        stages[next - FERRY_WAYS].piece.next = next;
    return ferry_grid_cut(&back, pace, first_ordinal + (size_t)ferry_grid_points(&front), stages,
                          next);
}
