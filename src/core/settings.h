/* What the user can set with gpuminmax, and what it reports of
   the last call. */

#ifndef GM_CORE_SETTINGS_H
#define GM_CORE_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { GM_AUTO, GM_GPU, GM_CPU, GM_OCTAVE } gm_backend;

#define GM_AUTO_THRESHOLD (-1.0)
#define GM_MIN_MEMORY ((size_t)1 << 20)
#define GM_DEFAULT_MEMORY ((size_t)1 << 30)

typedef struct {
  gm_backend backend;
  double threshold; /* bytes, or GM_AUTO_THRESHOLD */
  size_t device;    /* from 1 */
  size_t threads;
  size_t memory;
} gm_settings;

#endif
