#include "loops.h"

#include <string.h>

ferry_status ferry_mailbox_create(ferry_buffer **mailbox, size_t bytes)
{
    ferry_status status = ferry_buffer_create(mailbox, FERRY_SHARED, bytes);
    if (status == FERRY_UNSUPPORTED)
        status = ferry_buffer_create(mailbox, FERRY_PAGEABLE, bytes);
    if (status != FERRY_OK)
        return status;
    memset(ferry_buffer_data(*mailbox), 0, bytes);
    return ferry_upload(ferry_buffer_all(*mailbox));
}

ferry_status ferry_reduction_create(ferry_reduction **reductions, size_t length)
{
    *reductions = NULL;
    if (length < 1 || length > SIZE_MAX / sizeof(ferry_reduction))
        return ferry_fail(FERRY_INVALID, "cannot make a reduction of length %zu", length);
    ferry_buffer *memory = NULL;
    const ferry_status status = ferry_mailbox_create(&memory, length * sizeof(ferry_reduction));
    if (status != FERRY_OK)
        return status;
    *reductions = ferry_buffer_data(memory);
    for (size_t i = 0; i < length; i++)
        (*reductions)[i].memory = memory;
    return FERRY_OK;
}

void ferry_reduction_destroy(ferry_reduction *reductions)
{
    if (reductions)
        ferry_buffer_destroy(reductions->memory);
}

static size_t offset_of(const ferry_reduction *reduction)
{
    return (size_t)((const char *)reduction - reduction->memory->data);
}

ferry_reduction *ferry_reduction_on_device(ferry_reduction *reduction)
{
    return (ferry_reduction *)(reduction->memory->device_data + offset_of(reduction));
}

/* Waits, and combines what the kernel left. Returns false, with a message, if there is nothing. */
static bool combine(ferry_reduction *reduction, ferry_partial *total)
{
    const size_t first = offsetof(ferry_reduction, kind);
    if (ferry_download(ferry_buffer_slice(reduction->memory, offset_of(reduction) + first,
                                          sizeof *reduction - first)) != FERRY_OK) {
        reduction->partials = 0;
        return false;
    }
    const int kind = reduction->kind;
    ferry_partial all = ferry_nothing();
    for (int part = 0; part < reduction->partials; part++) {
        const ferry_double_bits value = reduction->value[part];
        const uint64_t where = kind & FERRY_LOCATED ? reduction->where[part] : SIZE_MAX;
        all = ferry_merge(kind, all, (ferry_partial){value.real, value.word, where});
    }
    *total = all;
    if (!reduction->partials)
        ferry_fail(FERRY_INVALID, "no kernel has contributed to this reduction");
    return reduction->partials > 0;
}

double ferry_reduction_result(ferry_reduction *reduction)
{
    /* As bits, which fast math leaves alone. */
    const ferry_double_bits not_a_number = {.word = UINT64_MAX >> 1};
    ferry_partial total;
    if (!combine(reduction, &total))
        return not_a_number.real;
    if (reduction->kind & FERRY_REAL)
        return ferry_partial_real(reduction->kind, total);
    const uint64_t integer = ferry_partial_integer(reduction->kind, total);
    return reduction->kind & FERRY_SIGNED ? (double)(int64_t)integer : (double)integer;
}

int64_t ferry_reduction_integer(ferry_reduction *reduction)
{
    ferry_partial total;
    if (!combine(reduction, &total))
        return INT64_MIN;
    if (!(reduction->kind & FERRY_REAL))
        return (int64_t)ferry_partial_integer(reduction->kind, total);
    ferry_fail(FERRY_INVALID, "the reduction was not of integers; use ferry_reduction_result");
    return INT64_MIN;
}

size_t ferry_reduction_location(ferry_reduction *reduction)
{
    ferry_partial total;
    if (!combine(reduction, &total))
        return SIZE_MAX;
    if (!(reduction->kind & FERRY_LOCATED))
        ferry_fail(FERRY_INVALID, "only FERRY_MIN_AT and FERRY_MAX_AT have a location");
    return total.where;
}
