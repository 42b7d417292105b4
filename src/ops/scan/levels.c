#include "ops/scan/levels.h"

/* In a moving scan, a middle of fewer parts than this is read directly from the
   input, without a summary. */
enum { MIN_MIDDLE_PARTS = 3 };

void gm_plan_scan(gm_scan_plan *plan, const gm_scan *whole, gm_part_rule *rule,
                  size_t threads, gm_arena *arena) {
  gm_scan scan = *whole;
  const gm_order order = scan.order;
  for (plan->levels = 1;; plan->levels++) {
    gm_scan *level = &plan->scans[plan->levels - 1];
    const size_t part = scan.part = rule(&scan, threads);
    const size_t parts = gm_ceil_div(scan.out.extent[GM_ROWS], part);
    const bool running = scan.width == GM_RUNNING;
    *level = scan;
    if (running ? parts == 1 : scan.width <= (MIN_MIDDLE_PARTS + 1) * part)
      return;

    /* A running scan's first part has no middle. */
    level->middle_parts = running ? GM_RUNNING : (scan.width - 1) / part - 1;
    level->summary = gm_arena_alloc_winners(arena, &scan.in,
                                            parts - 1 + level->middle_parts);
    level->middles = gm_arena_alloc_winners(arena, &scan.in, parts - running);
    scan.in.indices = NULL;
    plan->summaries[plan->levels - 1] =
        (gm_summary){order,
                     scan.in,
                     level->summary,
                     running ? 0 : scan.first + (ptrdiff_t)part,
                     part,
                     part,
                     0,
                     false};
    scan = (gm_scan){.order = order,
                     .in = level->summary,
                     .out = level->middles,
                     .width = level->middle_parts,
                     .origin = 1,
                     .direction = 1};
  }
}
