/* A reduction over items on a CPU. With one running total each item would wait for the last, and no
 * compiler may reorder a real sum. So neighbouring items go to different totals, the strands, which
 * vectorises like any loop that stores. */
#ifndef FERRY_DETAIL_STRANDS_H
#define FERRY_DETAIL_STRANDS_H

enum { FERRY_STRANDS = 256 };

typedef struct {
    double sum[FERRY_STRANDS];
    uint64_t word[FERRY_STRANDS], where[FERRY_STRANDS];
} ferry_strands;

/* A sum of integers vectorises as it is, and narrow vectors would slow the keys of an extreme. */
FERRY_INLINE uint32_t ferry_strand_count(int kind)
{
    const int gains = ferry_is_sum(kind) ? ferry_is_real_sum(kind) : FERRY_HAS_WIDE_VECTORS;
    return gains ? FERRY_STRANDS : 1;
}

FERRY_INLINE ferry_partial ferry_strand(int kind, const ferry_strands *strands, size_t step)
{
    const size_t number = ferry_strand_count(kind) > 1 ? step : 0;
    ferry_partial partial = ferry_nothing();
    if (ferry_is_real_sum(kind))
        partial.sum = strands->sum[number];
    else
        partial.word = strands->word[number];
    if (kind & FERRY_LOCATED)
        partial.where = strands->where[number];
    return partial;
}

FERRY_INLINE void ferry_set_strand(int kind, ferry_strands *strands, size_t step,
                                   const ferry_partial partial)
{
    const size_t number = ferry_strand_count(kind) > 1 ? step : 0;
    if (ferry_is_real_sum(kind))
        strands->sum[number] = partial.sum;
    else
        strands->word[number] = partial.word;
    if (kind & FERRY_LOCATED)
        strands->where[number] = partial.where;
}

/* A short run, which has at least one item, pays only for the strands that it uses. */
FERRY_INLINE void ferry_start_strands(int kind, ferry_strands *strands, size_t length,
                                      const ferry_partial start)
{
    size_t step = 0;
    do
        ferry_set_strand(kind, strands, step, start);
    while (++step < ferry_run_length(length, ferry_strand_count(kind)));
}

FERRY_INLINE void ferry_join_strands(int kind, const ferry_strands *strands, size_t length,
                                     ferry_partial *total)
{
    for (size_t step = 0; step < ferry_run_length(length, ferry_strand_count(kind)); step++)
        *total = ferry_merge(kind, *total, ferry_strand(kind, strands, step));
}

// clang-format off
#define FERRY_IN_STRANDS(kind, type, name, destination)                        \
    FERRY_AROUND(strands_##name,                                               \
                 ferry_join_strands(kind, &ferry_strands_##name, ferry_length, \
                                    &ferry_lanes_##name),                      \
                 ferry_strands ferry_strands_##name)                           \
    FERRY_IF(started_##name,                                                   \
             (ferry_start_strands(kind, &ferry_strands_##name, ferry_length,   \
                                  FERRY_START(kind, type)), 1))

#define FERRY_IN_STRAND(kind, type, name, destination)                                        \
    FERRY_AROUND(own_##name,                                                                  \
                 ferry_set_strand(kind, &ferry_strands_##name, ferry_step, ferry_own_##name), \
                 ferry_partial ferry_own_##name =                                             \
                     ferry_strand(kind, &ferry_strands_##name, ferry_step))

#define FERRY_REDUCE_ITEMS(item, reductions)                                                \
    FERRY_WARP_LANES(ferry_lane)                                                            \
    FERRY_EACH_RUN(ferry_items, ferry_steps)                                                \
    FERRY_MAP(FERRY_IN_STRANDS, reductions)                                                 \
    for (size_t ferry_done = 0; ferry_done < ferry_length; ferry_done += FERRY_STRANDS)     \
    FERRY_EACH_STEP(ferry_step, ferry_run_length(ferry_length - ferry_done, FERRY_STRANDS), \
                    ROLLED, 1)                                                              \
    FERRY_MAP(FERRY_IN_STRAND, reductions)                                                  \
    FERRY_TERMS(reductions, ferry_next + ferry_done + ferry_step)                           \
    FERRY_ITEM(size_t, item, ferry_where)
// clang-format on

#endif
