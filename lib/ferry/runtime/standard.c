/* GCC's runtime, and any that Ferry does not know: nothing beyond OpenMP. */
#include "runtime.h"

/* Under GCC, FERRY_ON has no `nowait`. */
static bool defers_work(void)
{
    return !RUNTIME_IS_GCC;
}

static int disassociate(const void *pointer, int device)
{
    return omp_target_disassociate_ptr(pointer, device);
}

const struct ferry_runtime ferry_runtime = {
    .defers_work = defers_work,
    .disassociate = disassociate,
    /* libgomp creates the threads anew for every target region that runs on the host. */
    .thread_nanoseconds = RUNTIME_IS_GCC ? 40000 : 1000,
};
