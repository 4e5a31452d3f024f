has_constant_tile = cc.links(files('../../config/probes/constant_tile.c'), name: 'OpenMP tile of constant sizes',
  args: probe_flags + cc.get_supported_arguments('-Werror=unknown-pragmas'))
tile_flags = has_constant_tile ? ['-DHAVE_OMP_CONSTANT_TILE'] : []
simd_flags = cc.get_supported_arguments('-Wno-pass-failed') # a compiler may decline a `simd`
# On a CPU these loops are so short that one which straddles a cache line takes up to half as long again.
loop_flags = offload in ['cpu', 'none'] ? cc.get_supported_arguments('-falign-loops=64') : []

parts = [
  static_library('mdrange', 'problem.c', 'reference.c', c_args: strict_math, dependencies: app_dep),
  static_library('mdrange_transpose', 'tiling.c', 'transpose.c', c_args: loop_flags, dependencies: app_dep),
]
foreach rank : ['2', '3', '4', '5', '6']
  parts += static_library('mdrange_' + rank, 'baseline.c', 'omp_tile.c', 'simd.c', 'tiled.c', 'tuned.c',
    c_args: tile_flags + simd_flags + loop_flags + ['-DRANK=' + rank], dependencies: app_dep)
endforeach

objects = [bench_objects]
foreach part : parts
  objects += part.extract_all_objects(recursive: false)
endforeach
app_objects += {'mdrange': objects}

programs += {'mdrange': executable('ferry-mdrange', 'main.c', has_native ? native.process('cuda.cu') : [],
  c_args: tile_flags + ['-DOPENMP_FLAGS="@0@"'.format(' '.join(loop_flags))],
  objects: objects, kwargs: program_options)}
