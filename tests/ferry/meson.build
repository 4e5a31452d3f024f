random123_args = cc.has_header('Random123/philox.h') ? ['-DHAVE_RANDOM123'] : []
sanitized = get_option('b_sanitize') != 'none'

library_tests = {
  'device': {},
  'buffer': {},
  'stream': {},
  'threads': {},
  'loop': {},
  'pattern': {},
  'reduce': {},
  'random': {'c_args': random123_args},
  'interop': {'sources': has_cuda ? native.process('caller_cuda.cu') : 'caller_openmp.c'},
}
if not sanitized and not meson.is_cross_build()
  # A sanitizer or an emulator holds on to freed memory; the first has its own pthread_mutex_unlock.
  library_tests += {'soak': {}, 'locks': {'export_dynamic': true}}
endif

foreach name, options : library_tests
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [test_dep, native_dep], kwargs: options)
  test(name, program, suite: 'library', timeout: 300, is_parallel: name not in ['soak', 'stream', 'threads'])
  if name in ['stream', 'threads'] and compiler == 'clang'
    foreach helpers : ['0', '1', '16']
      test(name + ' with ' + helpers + ' helper threads', program, suite: 'library', timeout: 300, is_parallel: false,
        env: {'LIBOMP_NUM_HIDDEN_HELPER_THREADS': helpers})
    endforeach
    # Only then is a stream on the CPU device really asynchronous.
    test(name + ' with helper threads forced', program, suite: 'library', timeout: 300, is_parallel: false,
      env: {'LIBOMP_USE_HIDDEN_HELPER_TASK': '1'})
  endif
endforeach

foreach rank : ['2', '3', '4', '5', '6']
  test('mdrange of rank ' + rank,
    executable('test_mdrange_' + rank, 'test_mdrange.c', c_args: '-DRANK=' + rank, dependencies: test_dep),
    suite: 'library', timeout: 300)
endforeach

foreach level : loop_path == 'simd' ? ['1', 's', '2', '3'] : ['1']
  test('lanes at -O' + level,
    executable('test_levels_' + level, 'test_levels.c', dependencies: test_dep,
      c_args: '-DIS_FULL=@0@'.format((level != '1').to_int()),
      override_options: ['optimization=' + level]),
    suite: 'library')
endforeach

# For an NVIDIA GPU, the test is that it links. Under Clang 19 nvlink would warn of its nested regions.
quiet = compiler == 'clang' and cc.version().version_compare('<20') and nvidia_archs != [] and amd_archs == []
test('many registers', executable('many_registers', 'many_registers.c', dependencies: test_dep,
    link_args: quiet ? ['-Xoffload-linker', '-Wl,--suppress-stack-size-warning'] : []),
  suite: 'library')

if offload == 'cpu' and runtime_is_llvm
  subdir('vendors')
endif
