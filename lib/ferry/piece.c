/* Cuts a grid into pieces, each small enough for 32-bit arithmetic. */
#include "loops.h"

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
                points ? ferry_routed_piece(grid, pace, first_ordinal) : (ferry_piece){0};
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
