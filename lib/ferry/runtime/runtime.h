/* Where OpenMP runtimes differ. A build has one of the files in this folder. */
#ifndef FERRY_RUNTIME_H
#define FERRY_RUNTIME_H

#include <ferry/device.h>

#pragma GCC visibility push(hidden)

extern const struct ferry_runtime {
    /* Whether a `nowait` region of the calling thread can still be running when it moves on. */
    bool (*defers_work)(void);
    int (*disassociate)(const void *pointer, int device);
    /* About what each further thread adds to a region on a CPU. */
    double thread_nanoseconds;

    /* These are NULL where the runtime needs or offers nothing. */
    void (*open)(const ferry_device *device);
    void (*close)(void);
    void (*enter_thread)(void);
    void (*add_stream)(void);
    void *(*alloc_pinned)(size_t bytes, int device);
    void (*free_pinned)(void *memory, int device);
} ferry_runtime;

#pragma GCC visibility pop

#endif
