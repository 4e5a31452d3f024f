#include "problem.h"

#include <inttypes.h>
#include <string.h>

static const bench_variant variants[] = {
    {"baseline", BENCH_ORDINARY, "collapse(n) and a reduction clause",
     &(mdrange_variant){.by_rank = {MDRANGE_RANKS(&mdrange_baseline)}}},
    {"simd", BENCH_ORDINARY, "collapse(n - 1), and simd on the innermost loop",
     &(mdrange_variant){.by_rank = {MDRANGE_RANKS(&mdrange_simd)}}},
    {"tiled", BENCH_TUNED, "a tile at a time, in the given tiles and orders",
     &(mdrange_variant){{MDRANGE_RANKS(&mdrange_tiled)}, .takes_tiles = true}},
    {"omp-tile", BENCH_ORDINARY, "OpenMP 5.1's tile directive, a thread per tile",
     &(mdrange_variant){{MDRANGE_RANKS(&mdrange_omp_tile)},
                        .takes_tiles = true,
                        .constant_tile = MDRANGE_CONSTANT_TILE}},
    {"tuned", BENCH_TUNED, "flat coalesced order, no hardware division, the library's reduction",
     &(mdrange_variant){.by_rank = {MDRANGE_RANKS(&mdrange_tuned)}}},
#ifdef HAVE_NATIVE
    {BENCH_NATIVE_NAME, BENCH_NATIVE, "native " BENCH_NATIVE_TITLE,
     &(mdrange_variant){.by_rank = {MDRANGE_RANKS(&mdrange_cuda)}}},
#endif
    {0},
};

static bench_shape extent, lower, tile;
static int outer, inner;

static const bench_option options[] = {
    {"extent", 0,
     "of the box (default: 100x100, 100x100x100, then 500x500x500; 200x200x200 on a CPU)",
     .shape = &extent, .max = INT64_MAX},
    {"lower", 0, "the first index in each dimension (default: 0)", .shape = &lower,
     .min = -(INT64_C(1) << 62), .max = INT64_C(1) << 62},
    {"tile", 0, "for the tiled variants; 0 picks an extent (default: 0)", .shape = &tile,
     .max = INT64_MAX},
    {"outer", 0, "the order of the tiles; left is first index fastest (default: left)",
     .choice = &outer, .words = "left|right"},
    {"inner", 0, "the order within a tile (default: left)", .choice = &inner,
     .words = "left|right"},
    {0},
};

static const bench_app app = {
    .name = "mdrange",
    .purpose = "Fill, check and transpose a box of rank 2 to 6.",
    .example = "--extent 300x200x100 --lower -3,7,0 --tile 32x4x4 --inner right",
    .precision = BENCH_NO_PRECISION,
    .variants = variants,
    .options = options,
    .openmp_flags = OPENMP_FLAGS,
};

static json_t *shape_text(const bench_shape *shape, int rank, const char *separator)
{
    char text[160] = "";
    for (int d = 0; d < rank; d++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%" PRId64, d ? separator : "",
                 shape->value[d]);
    return json_string(text);
}

static void check_rank(const char *option, const bench_shape *shape)
{
    if (shape->rank > 1 && extent.rank && shape->rank != extent.rank)
        bench_bad_usage("%s takes %d numbers, as --extent has; not %d", option, extent.rank,
                        shape->rank);
}

/* --lower and --tile fix the rank, so on their own they pick the default box of that rank. */
static void check_options(void)
{
    const int rank = lower.rank > tile.rank ? lower.rank : tile.rank;
    if (!extent.rank && rank > 3)
        bench_bad_usage("--lower and --tile of rank %d need an --extent of that rank", rank);
    if (lower.rank > 1 && tile.rank > 1 && lower.rank != tile.rank)
        bench_bad_usage("--lower has %d numbers and --tile %d", lower.rank, tile.rank);
    if (extent.rank == 1)
        bench_bad_usage("--extent takes 2 to 6 whole numbers, such as 100x100");
    if ((lower.rank == 1 && lower.value[0]) || (tile.rank == 1 && tile.value[0]))
        bench_bad_usage("%s takes a number for each dimension, or 0",
                        tile.rank == 1 && tile.value[0] ? "--tile" : "--lower");
    check_rank("--lower", &lower);
    check_rank("--tile", &tile);

    double points = 1, tile_points = 1;
    for (int d = 0; d < extent.rank; d++) {
        points *= (double)extent.value[d];
        tile_points *= fmin((double)extent.value[d], fmax(1, (double)tile.value[d]));
    }
    if (points > (double)FERRY_MAX_POINTS)
        bench_cannot_run(BENCH_TOO_LARGE,
                         "the box needs %.4g points in %.4g GiB, and the limit is 2^44 points",
                         points, 2 * sizeof(double) * points / 0x1p30);
    if (tile_points > INT32_MAX)
        bench_bad_usage("--tile takes under 2^31 points, not %.4g", tile_points);
    for (int d = 0; d < extent.rank; d++)
        if (extent.value[d] > FERRY_MAX_POINTS)
            bench_bad_usage("--extent takes at most 2^44 in a dimension");
}

/* Records the tile that a job runs in, or skips the job if that is not the one that was asked for.
 */
static void report_tile(bench_job *job, const bench_shape *extents, const bench_shape *asked)
{
    const int constant = ((const mdrange_variant *)job->code)->constant_tile;
    const mdrange_problem *problem = job->problem;
    bench_shape used = {0};
    memcpy(used.value, problem->tiled->box.tile, sizeof used.value);
    for (int d = 0; constant && problem->points && d < problem->rank; d++) {
        const int64_t size = extents->value[d] < constant ? extents->value[d] : constant;
        if (asked->value[d] && used.value[d] != size) {
            bench_skip(job, "this compiler takes only constant tile sizes, and they are %d here",
                       constant);
            return;
        }
        used.value[d] = size;
    }
    json_object_set_new(job->settings, "tile", shape_text(&used, problem->rank, "x"));
}

static void measure_box(const bench_shape *extents, const bench_shape *tiles)
{
    const int rank = extents->rank;
    if ((lower.rank > 1 && lower.rank != rank) || (tile.rank > 1 && tile.rank != rank))
        return;
    ferry_box box = {.rank = rank, .outer = (ferry_order)outer, .inner = (ferry_order)inner};
    for (int d = 0; d < rank; d++) {
        box.lower[d] = lower.value[d];
        box.upper[d] = lower.value[d] + extents->value[d];
        box.tile[d] = tiles->value[d];
    }
    mdrange_problem problem = mdrange_create(&box);

    json_t *parameters =
        json_pack("{so so so ss ss}", "extent", shape_text(extents, rank, "x"), "lower",
                  shape_text(&lower, rank, ","), "tile", shape_text(tiles, rank, "x"), "outer",
                  outer ? "right" : "left", "inner", inner ? "right" : "left");
    for (mdrange_kernel_name kernel = FILL; kernel < KERNELS; kernel++)
        for (const bench_variant *variant = variants; variant->name; variant++) {
            if (!bench_is_selected(variant->name))
                continue;
            bench_job *job = mdrange_add_job(variant, kernel, &problem);
            json_object_update(job->parameters, parameters);
            if (((const mdrange_variant *)variant->code)->takes_tiles)
                report_tile(job, extents, tiles);
        }
    json_decref(parameters);
    bench_measure_against_copy((double)(problem.points * sizeof(double)));
    mdrange_destroy(&problem);
}

int main(int argc, char **argv)
{
    bench_start(&app, argc, argv);
    check_options();
    const int64_t side = bench_open_device()->kind == FERRY_GPU ? 500 : 200;
    if (extent.rank) {
        measure_box(&extent, &tile);
    } else {
        measure_box(&(bench_shape){2, {100, 100}}, &tile);
        measure_box(&(bench_shape){3, {100, 100, 100}},
                    tile.rank ? &tile : &(bench_shape){3, {4, 4, 4}});
        measure_box(&(bench_shape){3, {side, side, side}}, &tile);
    }
    bench_report(json_object());
    return bench_finish();
}
