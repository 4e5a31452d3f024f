ferry_include = include_directories('../../include')

ferry_args = []
foreach function : ['omp_target_memcpy_async', 'ompx_get_device_info']
  if cc.has_function(function, dependencies: openmp_dep)
    ferry_args += '-DHAVE_' + function.to_upper()
  endif
endforeach

# AMD's and Intel's compilers build on LLVM's runtime too.
runtime_is_llvm = (cc.has_function('kmp_set_defaults', dependencies: openmp_dep)
  and cc.has_function('llvm_omp_target_alloc_host', dependencies: openmp_dep))
ferry_args += [
  '-DRUNTIME_IS_LLVM=@0@'.format(runtime_is_llvm.to_int()),
  '-DRUNTIME_IS_GCC=@0@'.format((compiler == 'gcc').to_int()),
]

# The library holds no kernels, and GCC's table of them would not be position-independent.
library_openmp_dep = openmp_dep
if compiler == 'gcc'
  host_flags = ['-fopenmp', '-foffload=disable']
  library_openmp_dep = declare_dependency(compile_args: host_flags, link_args: host_flags + '-lm')
endif

libferry = library('ferry',
  'bricks.c', 'buffer.c', 'course.c', 'device.c', 'fault.c', 'launch.c', 'mdrange.c', 'pace.c', 'piece.c',
  'reduce.c', 'route.c', 'status.c', 'stream.c', 'transfer.c',
  runtime_is_llvm ? 'runtime/llvm.c' : 'runtime/standard.c',
  'vendor/amd.c', 'vendor/driver.c', 'vendor/intel.c', 'vendor/nvidia.c',
  c_args: ferry_args,
  include_directories: ferry_include,
  dependencies: [library_openmp_dep, dependency('dl'), dependency('threads')],
  version: meson.project_version(),
  install: true,
)

ferry_dep = declare_dependency(
  link_with: libferry,
  include_directories: ferry_include,
  dependencies: openmp_dep,
)
meson.override_dependency('ferry', ferry_dep)

import('pkgconfig').generate(libferry,
  description: 'A thin library over OpenMP target offload, with the flags to offload',
  extra_cflags: offload_flags,
  libraries: offload_flags + offload_link_flags + '-Wl,-rpath,${libdir}',
)
