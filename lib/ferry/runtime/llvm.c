/* LLVM's runtime: its extensions, and ways around its faults. It runs `nowait` regions on a team
 * of hidden helper threads, which most of these concern. */
#include "runtime.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <strings.h>

/* LLVM 19's omp.h does not declare these. OpenMP's own `omp_atk_pinned` pins nothing there. */
void *llvm_omp_target_alloc_host(size_t bytes, int device);
void llvm_omp_target_free_host(void *memory, int device);
int __kmpc_global_thread_num(void *place); // NOLINT(*-reserved-identifier,cert-dcl*)

static bool switched_helpers_off, uses_helpers;
static atomic_bool has_had_helpers, has_had_streams;

static bool is_false(const char *setting)
{
    const char *const spellings[] = {"0", "false", "off", "no", "disabled"};
    for (size_t i = 0; setting && i < sizeof spellings / sizeof *spellings; i++)
        if (strcasecmp(setting, spellings[i]) == 0)
            return true;
    return false;
}

/* If a helper forks the teams of a CPU kernel while another region is being queued, LLVM 19 aborts;
 * so on a CPU the helpers stay off unless the user asks for them. */
static void open_device(const ferry_device *device)
{
    const char *wish = getenv("LIBOMP_USE_HIDDEN_HELPER_TASK");
    const bool are_possible =
        !is_false(wish) && !is_false(getenv("LIBOMP_NUM_HIDDEN_HELPER_THREADS"));
    uses_helpers = are_possible && (wish || device->kind == FERRY_GPU);
    switched_helpers_off = are_possible && !uses_helpers;
    if (switched_helpers_off)
        kmp_set_defaults("LIBOMP_USE_HIDDEN_HELPER_TASK=0");
    if (uses_helpers)
        has_had_helpers = true;
}

static void close_device(void)
{
    if (switched_helpers_off)
        kmp_set_defaults("LIBOMP_USE_HIDDEN_HELPER_TASK=1");
}

static bool defers_work(void)
{
    return uses_helpers || omp_get_level() > 0;
}

static void add_stream(void)
{
    has_had_streams = true;
}

/* When any thread that has used OpenMP ends, libomp's destructor for it also ends the helpers, for
 * good, and the next `nowait` region crashes. That destructor runs only if the thread has a value
 * for libomp's key. So enter_thread takes the value away, and end_thread gives it back only if no
 * stream can have started the helpers. Otherwise libomp keeps its record of the thread. */
static _Thread_local pthread_key_t libomp_key;
static pthread_key_t own_key;

static void end_thread(void *libomp_value)
{
    if (has_had_streams)
        omp_set_num_threads(1); /* returns the thread's workers to the pool */
    else
        pthread_setspecific(libomp_key, libomp_value);
}

static void create_own_key(void)
{
    pthread_key_create(&own_key, end_thread);
}

static bool is_worker(void)
{
    for (int level = 1; level <= omp_get_level(); level++)
        if (omp_get_ancestor_thread_num(level) != 0)
            return true;
    return false;
}

static void enter_thread(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Thread_local bool has_entered;
    if (has_entered || !has_had_helpers)
        return;
    has_entered = true;
    const intptr_t number = __kmpc_global_thread_num(NULL);
    if (number == 0 || is_worker()) /* these end with the process */
        return;

    pthread_once(&once, create_own_key);
    void *const value = (void *)(number + 1);
    for (libomp_key = 0; libomp_key < PTHREAD_KEYS_MAX; libomp_key++)
        if (pthread_getspecific(libomp_key) == value) {
            pthread_setspecific(libomp_key, NULL);
            pthread_setspecific(own_key, value);
            return;
        }
}

/* LLVM frees its small record of the mapping and then unlocks a mutex inside it, and has no other
 * call that ends an association. So first make room in glibc's per-thread cache for blocks of that
 * size: there no other thread can take the record, and MALLOC_PERTURB_ does not overwrite it. */
static int disassociate(const void *pointer, int device)
{
    enum { SIZES = 12, BLOCKS = 2 * SIZES };
    void *volatile held[BLOCKS] = {NULL};
    /* An empty cache may refill to the brim on the first pass; the second takes from it. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < BLOCKS; i++)
            free(held[i]);
        for (size_t i = 0; i < BLOCKS; i++)
            held[i] = malloc(16 * (1 + i % SIZES));
    }
    const int error = omp_target_disassociate_ptr(pointer, device);
    for (size_t i = 0; i < BLOCKS; i++)
        free(held[i]);
    return error;
}

const struct ferry_runtime ferry_runtime = {
    .defers_work = defers_work,
    .disassociate = disassociate,
    .thread_nanoseconds = 1000,
    .open = open_device,
    .close = close_device,
    .enter_thread = enter_thread,
    .add_stream = add_stream,
    .alloc_pinned = llvm_omp_target_alloc_host,
    .free_pinned = llvm_omp_target_free_host,
};
