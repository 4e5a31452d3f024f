#include "steps.h"

#include <dlfcn.h>

enum { STREAMS = 4 };

/* A call that fails to wait goes unseen if its thread is off the core until the work has ended. */
enum { RACES = 8 };

/* Each cell is worked on by a random stream at a time, and changes hands by ferry_stream_after. */
TEST(random_stream_graphs_keep_their_order)
{
    enum { CELLS = 5 };
    for (int graph = 0; graph < 20; graph++) {
        ferry_stream *streams[STREAMS], *owner[CELLS];
        for (int s = 0; s < STREAMS; s++)
            streams[s] = new_stream();
        for (int c = 0; c < CELLS; c++)
            owner[c] = streams[0];
        ferry_buffer *buffer = new_zeros(CELLS * sizeof(uint32_t));
        uint32_t *cells = ferry_buffer_data(buffer), expected[CELLS] = {0};

        for (uint32_t label = 1; label <= 40; label++) {
            ferry_stream *stream = streams[pick(0, STREAMS - 1)];
            const size_t to = (size_t)pick(0, CELLS - 1), from = (size_t)pick(0, 3 * CELLS);
            ferry_stream_after(stream, owner[to]);
            owner[to] = stream;
            if (from < CELLS && from != to) {
                ferry_stream_after(stream, owner[from]);
                owner[from] = stream;
                assert_ok(ferry_copy_async(ferry_buffer_slice(buffer, 4 * to, 4),
                                           ferry_buffer_slice(buffer, 4 * from, 4), stream));
                expected[to] = expected[from];
            }
            const int delay = pick(0, 3) ? 0 : 20000;
            queue_step(stream, &cells[to], label, delay);
            expected[to] = step(expected[to], label, delay);
        }
        for (size_t c = 0; c < CELLS; c++) {
            assert_ok(ferry_download_async(ferry_buffer_slice(buffer, 4 * c, 4), owner[c]));
            assert_ok(ferry_stream_wait(owner[c]));
            assert_int_equal(cells[c], expected[c]);
        }
        ferry_buffer_destroy(buffer);
        for (int s = 0; s < STREAMS; s++)
            ferry_stream_destroy(streams[s]);
    }
}

TEST(destroying_a_buffer_drains_its_work)
{
    const uint32_t expected = step(0, 1, 3000000);
    ferry_stream *stream = new_stream();
    ferry_buffer *witness = new_buffer(FERRY_SHARED, 4);
    for (int race = 0; race < RACES; race++) {
        ferry_buffer *doomed = new_zeros(4);
        uint32_t *cell = ferry_buffer_data(doomed), *seen = ferry_buffer_data(witness);
        *seen = 0;
        queue_step(stream, cell, 1, 3000000);
#pragma omp target FERRY_ON(stream)
        *seen = *cell;
        ferry_buffer_destroy(doomed);
        const uint32_t seen_at_once = *seen;
        assert_int_equal(seen_at_once, expected);
    }
    ferry_buffer_destroy(witness);
    ferry_stream_destroy(stream);
}

TEST(a_blocking_download_follows_queued_work)
{
    ferry_stream *stream = new_stream();
    for (ferry_buffer_kind kind = FERRY_PAGEABLE; kind <= FERRY_SHARED; kind++) {
        if (kind == FERRY_DEVICE_ONLY)
            continue;
        ferry_buffer *buffer = new_buffer(kind, 4);
        uint32_t *cell = memset(ferry_buffer_data(buffer), 0, 4), expected = 0;
        for (uint32_t label = 1; label <= 50; label++)
            expected = step(expected, label, 20000);
        assert_ok(ferry_upload(ferry_buffer_all(buffer)));
        for (uint32_t label = 1; label <= 50; label++)
            queue_step(stream, cell, label, 20000);
        assert_ok(ferry_download(ferry_buffer_all(buffer)));
        assert_int_equal(*cell, expected);
        ferry_buffer_destroy(buffer);
    }
    ferry_stream_destroy(stream);
}

TEST(a_blocking_upload_follows_queued_work)
{
    if (ferry_device_current()->kind == FERRY_HOST)
        skip(); /* the host has one copy, which the test would race on */
    ferry_stream *stream = new_stream();
    ferry_buffer *buffer = new_zeros(4);
    uint32_t *cell = ferry_buffer_data(buffer);
    *cell = 77;
    for (int race = 0; race < RACES; race++) {
        queue_step(stream, cell, 1, 3000000);
        assert_ok(ferry_upload(ferry_buffer_all(buffer)));
        assert_ok(ferry_download(ferry_buffer_all(buffer)));
        assert_int_equal(*cell, 77);
    }
    ferry_buffer_destroy(buffer);
    ferry_stream_destroy(stream);
}

TEST(a_blocking_copy_follows_queued_work)
{
    uint32_t expected = 0;
    ferry_stream *stream = new_stream();
    ferry_buffer *from = new_zeros(4), *to = new_zeros(4);
    for (int race = 0; race < RACES; race++) {
        expected = step(expected, 1, 3000000);
        queue_step(stream, ferry_buffer_data(from), 1, 3000000);
        assert_ok(ferry_copy(ferry_buffer_all(to), ferry_buffer_all(from)));
        assert_ok(ferry_download(ferry_buffer_all(to)));
        assert_int_equal(*(uint32_t *)ferry_buffer_data(to), expected);
    }
    ferry_buffer_destroy(to);
    ferry_buffer_destroy(from);
    ferry_stream_destroy(stream);
}

/* A function of the CUDA driver, which the open device has loaded. */
static void *driver_function(const char *name)
{
    if (!ferry_device_current()->is_nvidia)
        skip();
    return dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
}

TEST(a_wait_leaves_no_copy_on_the_default_stream)
{
    enum { BYTES = 1 << 30 };
    int (*is_busy)(void *stream) = driver_function("cuStreamQuery");
    ferry_stream *stream = new_stream();
    ferry_buffer *from = new_buffer(FERRY_DEVICE_ONLY, BYTES),
                 *to = new_buffer(FERRY_DEVICE_ONLY, BYTES),
                 *small = new_buffer(FERRY_PAGEABLE, 1 << 20);
    char *data = memset(ferry_buffer_data(small), 0, 1 << 20);

    for (int round = 0; round < 10; round++) {
        assert_ok(ferry_copy_async(ferry_buffer_all(to), ferry_buffer_all(from), stream));
        assert_ok(ferry_stream_wait(stream));
        assert_false(is_busy(NULL));
        assert_ok(ferry_upload_async(ferry_buffer_all(small), stream));
        assert_ok(ferry_stream_wait(stream));
        assert_false(is_busy(NULL));
#pragma omp target update to(data[0 : 1 << 20]) FERRY_ON(stream)
        assert_ok(ferry_stream_wait(stream));
        assert_false(is_busy(NULL));
    }
    ferry_buffer_destroy(small);
    ferry_buffer_destroy(to);
    ferry_buffer_destroy(from);
    ferry_stream_destroy(stream);
}

TEST(a_blocking_download_follows_native_work)
{
    enum { BYTES = 1 << 30 };
    int (*fill)(void *memory, unsigned char value, size_t bytes, void *stream) =
        driver_function("cuMemsetD8Async");
    ferry_stream *stream = new_stream();
    ferry_buffer *ballast = new_buffer(FERRY_DEVICE_ONLY, BYTES), *buffer = new_zeros(1);
    void *native = NULL;
    assert_ok(ferry_stream_native(stream, &native));
    for (unsigned char round = 0; round < 20; round++)
        assert_int_equal(fill(ferry_buffer_device_pointer(ballast), round, BYTES, native), 0);
    assert_int_equal(fill(ferry_buffer_device_pointer(buffer), 9, 1, native), 0);
    assert_ok(ferry_download(ferry_buffer_all(buffer)));
    assert_int_equal(*(char *)ferry_buffer_data(buffer), 9);
    ferry_buffer_destroy(buffer);
    ferry_buffer_destroy(ballast);
    ferry_stream_destroy(stream);
}

TEST(a_missing_stream_is_refused)
{
    ferry_buffer *buffer = new_zeros(4);
    assert_int_equal(ferry_upload_async(ferry_buffer_all(buffer), NULL), FERRY_INVALID);
    assert_int_equal(ferry_stream_wait(NULL), FERRY_INVALID);
    ferry_buffer_destroy(buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_stream_graphs_keep_their_order),
        cmocka_unit_test(destroying_a_buffer_drains_its_work),
        cmocka_unit_test(a_blocking_download_follows_queued_work),
        cmocka_unit_test(a_blocking_upload_follows_queued_work),
        cmocka_unit_test(a_blocking_copy_follows_queued_work),
        cmocka_unit_test(a_wait_leaves_no_copy_on_the_default_stream),
        cmocka_unit_test(a_blocking_download_follows_native_work),
        cmocka_unit_test(a_missing_stream_is_refused),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
