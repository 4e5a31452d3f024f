#include "telemetry.h"

#include <dlfcn.h>
#include <limits.h>
#include <stddef.h>

/* From nvml.h, which only machines with the CUDA toolkit have. */
enum { NVML_SUCCESS = 0, NVML_CLOCK_SM = 1, NVML_CLOCK_MEM = 2, NVML_TEMPERATURE_GPU = 0 };
enum { NVML_PERF_POLICY_POWER, NVML_PERF_POLICY_THERMAL, POLICIES };

typedef struct {
    unsigned long long reference_time, violation_time;
} nvml_violation;

/* An idle GPU and clocks that an administrator set have bits too, and are no throttling. */
static const unsigned long long reason_bits[BENCH_THROTTLE_REASONS] = {
    [BENCH_THROTTLE_POWER] = 0x4,       [BENCH_THROTTLE_THERMAL] = 0x20 | 0x40,
    [BENCH_THROTTLE_HARDWARE] = 0x8,    [BENCH_THROTTLE_POWER_BRAKE] = 0x80,
    [BENCH_THROTTLE_SYNC_BOOST] = 0x10,
};

static const bench_throttle_reason policy_reasons[POLICIES] = {
    [NVML_PERF_POLICY_POWER] = BENCH_THROTTLE_POWER,
    [NVML_PERF_POLICY_THERMAL] = BENCH_THROTTLE_THERMAL,
};

static void *library, *gpu;
static bench_telemetry seen;
static nvml_violation at_start[POLICIES];

/* Whether NVML has the function, of these parameters, and the call succeeds. Drivers differ in the
 * functions that they have, and GPUs in those that they support. */
#define NVML(name, parameters, ...)                                             \
    __extension__({                                                             \
        void *const function = dlsym(library, #name);                           \
        function && ((int(*) parameters)function)(__VA_ARGS__) == NVML_SUCCESS; \
    })

static bool read_violation(int policy, nvml_violation *violation)
{
    return NVML(nvmlDeviceGetViolationStatus, (void *, int, nvml_violation *), gpu, policy,
                violation);
}

void bench_telemetry_start(const char *address)
{
    seen = (bench_telemetry){0};
    library = *address ? dlopen("libnvidia-ml.so.1", RTLD_NOW) : NULL;
    if (!library || !NVML(nvmlInitWithFlags, (unsigned), 0) ||
        !NVML(nvmlDeviceGetHandleByPciBusId_v2, (const char *, void **), address, &gpu)) {
        gpu = NULL;
        return;
    }
    (void)NVML(nvmlSystemGetDriverVersion, (char *, unsigned), seen.driver_version,
               sizeof seen.driver_version);
    (void)NVML(nvmlDeviceGetUUID, (void *, char *, unsigned), gpu, seen.uuid, sizeof seen.uuid);
    (void)NVML(nvmlDeviceGetEnforcedPowerLimit, (void *, unsigned *), gpu,
               &seen.power_limit_milliwatts);
    (void)NVML(nvmlDeviceGetMaxClockInfo, (void *, int, unsigned *), gpu, NVML_CLOCK_SM,
               &seen.max_sm_clock_mhz);
    (void)NVML(nvmlDeviceGetMaxClockInfo, (void *, int, unsigned *), gpu, NVML_CLOCK_MEM,
               &seen.max_memory_clock_mhz);
    for (int policy = 0; policy < POLICIES; policy++)
        if (!read_violation(policy, &at_start[policy]))
            at_start[policy].violation_time = ULLONG_MAX;
}

static void keep_lowest_clock(int clock, unsigned *lowest)
{
    unsigned mhz = 0;
    if (NVML(nvmlDeviceGetClockInfo, (void *, int, unsigned *), gpu, clock, &mhz) &&
        (*lowest == 0 || mhz < *lowest))
        *lowest = mhz;
}

static void read_throttling(void)
{
    /* Driver 535 renamed the function. */
    unsigned long long bits = 0;
    if (NVML(nvmlDeviceGetCurrentClocksEventReasons, (void *, unsigned long long *), gpu, &bits) ||
        NVML(nvmlDeviceGetCurrentClocksThrottleReasons, (void *, unsigned long long *), gpu,
             &bits)) {
        seen.knows_throttling = true;
        for (int reason = 0; reason < BENCH_THROTTLE_REASONS; reason++)
            seen.throttled_by[reason] |= (bits & reason_bits[reason]) != 0;
    }
    /* These counters also show a spell that began and ended between two readings. */
    for (int policy = 0; policy < POLICIES; policy++) {
        nvml_violation now = {0};
        if (read_violation(policy, &now) && now.violation_time > at_start[policy].violation_time)
            seen.knows_throttling = seen.throttled_by[policy_reasons[policy]] = true;
    }
}

void bench_telemetry_read(void)
{
    if (!gpu)
        return;
    keep_lowest_clock(NVML_CLOCK_SM, &seen.sm_clock_mhz);
    keep_lowest_clock(NVML_CLOCK_MEM, &seen.memory_clock_mhz);
    read_throttling();
    unsigned celsius = 0;
    if (NVML(nvmlDeviceGetTemperature, (void *, int, unsigned *), gpu, NVML_TEMPERATURE_GPU,
             &celsius) &&
        celsius > seen.temperature_celsius)
        seen.temperature_celsius = celsius;
}

const bench_telemetry *bench_telemetry_seen(void)
{
    return &seen;
}
