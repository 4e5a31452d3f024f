/* libomptarget reaches a tool through dlopen("libomp.so"). Where that is off the loader's path, as
 * on Debian, it reports nothing to the tool, in silence. This library is already loaded under that
 * name, and needs the real one, so the search ends there. */
#include <omp.h>

int (*const from_the_real_libomp)(void) = omp_get_max_threads;
