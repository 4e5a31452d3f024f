/* Chooses how lanes walk a piece. detail/walk.h does the walking. */
#include "loops.h"

enum { AMPLE_STEPS = 16, ENOUGH_STEPS = 32, FEW_RUNS = 4, MANY_BLOCKS = 64 };

/* The dimensions that are walked, and the points that each run's start is a multiple of. */
typedef struct {
    int speed, rank; /* of the fastest of them, and how many they are */
    size_t alignment;
} heading;

typedef struct {
    heading along;
    size_t stride, leap, columns, block_points, steps, runs, bundle_shift, walks;
} route;

/* The points of so many of the fastest dimensions. */
static size_t points_of_fastest(const ferry_grid *grid, int dimensions)
{
    size_t points = 1;
    for (int speed = 0; speed < dimensions; speed++)
        points *= (size_t)grid->extent[ferry_grid_dimension(grid, speed)];
    return points;
}

static route route_along(const ferry_grid *grid, ferry_pace pace, heading along)
{
    const size_t stride = points_of_fastest(grid, along.speed);
    const size_t block = points_of_fastest(grid, along.speed + along.rank);
    size_t leap = ferry_divide_up(pace.columns, stride);
    while (leap * stride % along.alignment != 0)
        leap++;
    const size_t columns = leap * stride;
    const size_t rows = ferry_divide_up(block + along.alignment - 1, columns);
    /* A few longer runs are better than as many whole ones and a short one. */
    const size_t whole_runs = rows / pace.steps;
    const bool ends_short = whole_runs < FEW_RUNS && rows % pace.steps <= pace.steps / 8;
    const size_t steps = pace.steps > 1 && (whole_runs < 2 || ends_short)
                             ? ferry_divide_up(rows, whole_runs ? whole_runs : 1)
                             : pace.steps;
    const size_t runs = ferry_divide_up(rows, steps);
    const size_t blocks = ferry_divide_up((size_t)ferry_grid_points(grid), block);
    /* Only along the fastest dimension are the rows of adjacent blocks neighbours. */
    const size_t shift =
        along.speed == 0 && runs > 1 && blocks >= MANY_BLOCKS ? pace.bundle_shift : 0;
    const size_t walks = (ferry_divide_up(blocks, 1U << shift) << shift) * runs * columns;
    return (route){along, stride, leap, columns, block, steps, runs, shift, walks};
}

/* Long walks pay for their first point, and the short run at the end of each block costs as much as
 * a whole one. */
static double worth_of_walks(const route *way, double points, ferry_pace pace)
{
    const size_t slots = ferry_divide_up(way->steps, pace.batch) * pace.batch;
    const double useful_steps = fmin(fmax(pace.steps, AMPLE_STEPS), ENOUGH_STEPS);
    return fmin(points / (double)way->walks, useful_steps) * (double)way->steps / (double)slots *
           (double)way->runs / ((double)way->runs + 0.5);
}

/* Lanes that go round take as long as the one with the most walks, all of them whole. What is left
 * over from the batches comes in powers of two, each of which waits for memory as a batch does. */
static double worth_of_rounds(const route *way, double points, ferry_pace pace)
{
    enum { START_IN_STEPS = 12 };
    const size_t waits =
        way->steps / pace.batch + (size_t)__builtin_popcountl(way->steps % pace.batch);
    const size_t rounds = ferry_divide_up(way->walks, pace.round_lanes);
    return points / (double)(rounds * (waits * pace.batch + START_IN_STEPS));
}

/* A body that works out an address from the indices does so for each step of a span, and has more
 * to multiply the slower the dimensions are. */
static double worth_of_heading(heading along, ferry_pace pace)
{
    return (along.alignment > 1 ? 1 : pace.splits_sectors) *
           (along.alignment < FERRY_WARP_POINTS ? pace.splits_stores : 1) *
           (along.speed == 0 ? pace.fastest : 1) *
           (along.rank > 1 ? pace.spanning - 0.05 * along.speed : 1);
}

static double worth_of(const route *way, const ferry_grid *grid, ferry_pace pace)
{
    const double points = (double)ferry_grid_points(grid);
    if (points <= (double)way->walks || way->walks > pace.walks)
        return 0;
    return (pace.round_lanes ? worth_of_rounds : worth_of_walks)(way, points, pace) *
           worth_of_heading(way->along, pace);
}

static route better(route kept, route other, double margin, const ferry_grid *grid, ferry_pace pace)
{
    return worth_of(&other, grid, pace) > margin * worth_of(&kept, grid, pace) ? other : kept;
}

/* Lanes that go round try from half to twice the usual steps, to fill their last round. */
static route best_length(const ferry_grid *grid, ferry_pace pace, heading along)
{
    route best = route_along(grid, pace, along);
    for (size_t eighths = 4; pace.round_lanes && eighths <= 16; eighths++) {
        ferry_pace other = pace;
        other.steps = (uint32_t)ferry_divide_up(pace.steps * eighths, 8);
        best = better(best, route_along(grid, other, along), 1, grid, pace);
    }
    return best;
}

/* Through `rank` dimensions at once. A faster dimension keeps a lane's points closer together, so a
 * slower one must be clearly better. */
static route best_heading(const ferry_grid *grid, ferry_pace pace, int rank)
{
    const size_t points = (size_t)ferry_grid_points(grid);
    const size_t alignments[] = {FERRY_WARP_POINTS, FERRY_SECTOR_POINTS, 1};
    const bool is_tried[] = {pace.splits_stores < 1, pace.splits_sectors < 1, true};
    route best = {.along = {.rank = 1, .alignment = 1},
                  .stride = 1,
                  .columns = points,
                  .block_points = points,
                  .steps = 1,
                  .runs = 1,
                  .walks = points};
    for (int speed = pace.first_speed; speed + rank <= grid->rank; speed++) {
        for (int i = 0; i < 3; i++)
            if (is_tried[i])
                best = better(best, best_length(grid, pace, (heading){speed, rank, alignments[i]}),
                              1.08, grid, pace);
        if (pace.only_fastest && worth_of(&best, grid, pace) > 0)
            break;
    }
    return best;
}

ferry_piece ferry_routed_piece(const ferry_grid *grid, ferry_pace pace, size_t first_ordinal)
{
    route way = best_heading(grid, pace, 1);
    if (pace.span_rank)
        way = better(way, best_heading(grid, pace, pace.span_rank), 1, grid, pace);
    const heading along = way.along;
    const int first_speed = along.speed + (grid->order == FERRY_LEFT ? 0 : along.rank - 1);
    ferry_piece piece = {.columns = ferry_divisor_of((uint32_t)way.columns),
                         .runs = ferry_divisor_of((uint32_t)way.runs),
                         .points = (uint32_t)ferry_grid_points(grid),
                         .block_points = (uint32_t)way.block_points,
                         .steps = (uint32_t)way.steps,
                         .walks = (uint32_t)way.walks,
                         .alignment_mask = (uint32_t)along.alignment - 1,
                         .bundle_shift = (uint32_t)way.bundle_shift,
                         .axis_bit =
                             ferry_span_bits(along.rank, ferry_grid_dimension(grid, first_speed)),
                         .leap = (uint32_t)way.leap,
                         .radix = ferry_grid_radix(grid),
                         .first_ordinal = first_ordinal,
                         .span_stride = ferry_divisor_of((uint32_t)way.stride)};
    for (int d = 0; d < grid->rank; d++)
        piece.lower[d] = grid->lower[d];
    return piece;
}
