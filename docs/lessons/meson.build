lessons = ['01-first-region', '02-mapping', '03-resident-data', '04-teams', '05-tiles',
  '06-reductions', '07-layout', '08-streams', '09-random', '10-interop', '11-wait', '12-functions',
  '13-structs', '15-tools', '16-roofline', '17-patterns']

checker_sources = files('checker/heat.c', 'checker/verdict.c')
checker_libraries = [libferry]
has_tool_interface = compiler == 'clang' and cc.has_header('omp-tools.h')
if has_tool_interface
  checker_sources += files('checker/events.c', 'checker/memory.c', 'checker/tasks.c')
  checker_libraries += shared_library('omp', 'checker/libomp_alias.c', dependencies: library_openmp_dep,
    build_by_default: false)
endif
lessons_are_traced = has_tool_interface and offload == 'cpu'

# Shared, because the CPU device's code is a library of its own that calls it too.
checker = shared_library('checker', checker_sources,
  c_args: [strict_math, '-DLESSONS_ARE_TRACED=@0@'.format(lessons_are_traced.to_int())],
  include_directories: ferry_include, link_with: checker_libraries, override_options: ['b_asneeded=false'],
  dependencies: [library_openmp_dep, dependency('dl'), dependency('threads')], build_by_default: false)

# Unoptimised, so that the checker sees each load and store as it is written.
trace_flags = ['-O0', '-g', '-fsanitize-coverage=func,trace-loads,trace-stores']
name_flags = compiler == 'clang' ? ['-gline-tables-only'] : [] # for LIBOMPTARGET_INFO
lesson_dep = declare_dependency(link_with: checker, dependencies: ferry_dep,
  compile_args: lessons_are_traced ? trace_flags : name_flags, link_args: program_link_flags)

# Built on request, so that a half-done exercise never breaks the build. An unsolved one may leave
# a variable unused.
lesson_programs = []
foreach lesson : lessons
  foreach kind : ['exercise', 'solution']
    lesson_programs += executable(kind + '-' + lesson.substring(0, 2), kind + 's' / lesson + '.c',
      dependencies: lesson_dep, build_by_default: false,
      override_options: kind == 'exercise' ? ['werror=false'] : [])
  endforeach
endforeach
lesson_programs += executable('heat-serial', 'samples/heat-serial.c', link_with: checker,
  dependencies: ferry_dep, link_args: program_link_flags, build_by_default: false)
foreach sample : ['tour', 'patterns']
  lesson_programs += executable(sample, 'samples' / sample + '.c', dependencies: lesson_dep,
    build_by_default: false)
endforeach
if compiler == 'clang' # GCC 12 has neither `declare mapper` nor `requires unified_shared_memory`
  lesson_programs += executable('heat-mapper', 'samples/heat-mapper.c', dependencies: lesson_dep,
    build_by_default: false)
  lesson_programs += static_library('unified', 'samples/unified.c', dependencies: openmp_dep,
    build_by_default: false)
endif
alias_target('lessons', lesson_programs)
