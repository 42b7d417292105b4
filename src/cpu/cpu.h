/* The CPU backend.  It cannot fail. */

#ifndef GM_CPU_CPU_H
#define GM_CPU_CPU_H

#include "core/spans.h"

/* The operands are on the host, and have up to 2^32 rows. */
void gm_cpu_reduce(gm_order order, const gm_source *source, gm_results out,
                   size_t threads);

/* Work space that lasts from tile to tile.  It starts with none. */
typedef struct {
  gm_services services;
  void *memory;
  size_t bytes;
} gm_cpu_room;

void gm_cpu_spans(const gm_spans *tile, gm_cpu_room *room, size_t threads);
void gm_cpu_select(gm_selection selection, gm_cpu_room *room, size_t threads);
void gm_cpu_merge(const gm_merger *merger, gm_services services,
                  size_t threads);

/* How many levels of vector instructions this processor has.  The best is used,
   unless a test or a benchmark chooses another, from 0. */
size_t gm_cpu_levels(void);
const char *gm_cpu_level_name(size_t level);
void gm_cpu_choose_level(size_t level);

#endif
