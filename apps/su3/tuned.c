#include "batches.h"
#include "site.h"

#include <ferry/turns.h>

enum { SITES = TUNED_SITES(sizeof(complex_pair)) };

/* Computes `columns` elements of a row, from `element` on, at each of `sites` sites. It loads the
 * rows of all before the loop over columns: no compiler then moves a load behind the arithmetic to
 * save registers, so they are all in flight at once. Up to a terabyte of sites, a quarter of
 * `number` fits in 32 bits, which divide quickly. */
FERRY_INLINE void multiply(const site *a, const matrix *b, site *c, size_t number, unsigned columns,
                           unsigned sites)
{
    const unsigned group = ferry_opaque((unsigned)(number / 4)) / (SITE_ELEMENTS / 4);
    const unsigned element = (unsigned)number - group * SITE_ELEMENTS;
    const unsigned j = element / LINK_ELEMENTS, row = element / 3 - 3 * j;
    const unsigned first = group / SITE_GAP * SITE_GAP * sites + group % SITE_GAP;
    a += first;
    c += first;

    matrix_row rows[SITES];
    FERRY_UNROLL(SITES)
    for (size_t s = 0; s < sites; s++)
        rows[s] = a[s * SITE_GAP].link[j].row[row];

    unsigned column = element % 3;
    const unsigned end = column + columns;
    FERRY_UNROLL(1)
    do {
        matrix factor; /* a copy of the column, which the stores cannot alias */
        FERRY_UNROLL(3)
        for (unsigned k = 0; k < 3; k++)
            factor.row[k].e[0] = b[j].row[k].e[column];
        FERRY_UNROLL(SITES)
        for (size_t s = 0; s < sites; s++)
            c[s * SITE_GAP].link[j].row[row].e[column] = row_times(&rows[s], &factor, 0);
    } while (++column < end);
}

void TYPED(su3_tuned_in_batches)(const su3_problem *problem, ferry_launch launch)
{
    const site *a = ferry_buffer_device_pointer(problem->a);
    const matrix *b = ferry_buffer_device_pointer(problem->b);
    site *c = ferry_buffer_device_pointer(problem->c);
    size_t *turn = ferry_buffer_device_pointer(problem->turn);
    const size_t items = su3_tuned_items(problem);
    /* A column a lane, so that stores coalesce. As a constant it would undo the loop. */
    unsigned columns = 1;

    /* Device pointers spare the runtime a look-up each, which shows in a kernel this short. */
    FERRY_KERNEL(launch, is_device_ptr(a, b, c, turn))
        FERRY_EACH_IN_TURN(item, items, turn)
            multiply(aligned(a), b, aligned(c), item, columns, SITES);
}

/* A CPU fetches ahead by itself, if the rows come in the order of memory. */
static void TYPED(in_rows)(const su3_problem *problem, ferry_launch launch)
{
    const site *a = ferry_buffer_device_pointer(problem->a);
    const matrix *b = ferry_buffer_device_pointer(problem->b);
    site *c = ferry_buffer_device_pointer(problem->c);
    const size_t sites = problem->sites;

    FERRY_KERNEL(launch, is_device_ptr(a, b, c))
        FERRY_EACH(s, sites)
            for (size_t element = 0; element < SITE_ELEMENTS; element += 3)
                multiply(a + s, b, c + s, element, 3, 1);
}

void TYPED(su3_tuned)(const su3_problem *problem, ferry_launch launch)
{
    if (ferry_device_current()->kind == FERRY_GPU)
        TYPED(su3_tuned_in_batches)(problem, launch);
    else
        TYPED(in_rows)(problem, launch);
}
