/* The settings that the user changes with gpuminmax.  They decide where a task
   runs, and how many threads and how much device memory it may use. */

#ifndef GM_RUNTIME_SETTINGS_H
#define GM_RUNTIME_SETTINGS_H

#include <stddef.h>

/* GM_OCTAVE cannot be set.  It is reported for a call that Octave's builtin
   handled. */
typedef enum { GM_AUTO, GM_FASTEST, GM_GPU, GM_CPU, GM_OCTAVE } gm_backend_name;

#define GM_AUTO_THRESHOLD (-1.0)
#define GM_MIN_MEMORY ((size_t)1 << 20)
#define GM_MAX_TILE_COST ((size_t)512 << 20)
#define GM_DEFAULT_MEMORY ((size_t)1 << 30)

typedef struct {
  gm_backend_name backend;
  double threshold; /* bytes, or GM_AUTO_THRESHOLD */
  unsigned device;  /* the "device" setting */
  size_t threads;
  size_t memory;
  /* The limit on a tile's cost on the host.  Users cannot set it, but tests
     lower it so that small arrays have several tiles. */
  size_t max_host_cost;
} gm_settings;

#endif
