#include "core/scan.h"

/* A moving middle of fewer parts than this is read directly. */
enum { MIN_SPANNED = 3 };

void gm_plan_scan(gm_scan_plan *plan, gm_scan scan, gm_part_rule *rule,
                  size_t threads, gm_arena *arena) {
  const gm_order order = scan.order;
  for (plan->levels = 1;; plan->levels++) {
    gm_scan *level = &plan->scans[plan->levels - 1];
    const size_t part = scan.part = rule(&scan, threads);
    const size_t parts = gm_ceil_div(scan.out.shape.length, part);
    const bool running = scan.width == GM_RUNNING;
    *level = scan;
    if (running ? parts == 1 : scan.width <= (MIN_SPANNED + 1) * part)
      return;

    /* A running scan's first part has no middle. */
    level->spanned = running ? GM_RUNNING : (scan.width - 1) / part - 1;
    level->summary = gm_take_rows(arena, order.kind, scan.in.shape,
                                  parts - 1 + level->spanned);
    level->middles =
        gm_take_rows(arena, order.kind, scan.in.shape, parts - running);
    scan.in.indices = NULL;
    plan->summaries[plan->levels - 1] =
        (gm_summary){order, scan.in, level->summary,
                     running ? 0 : scan.first + (ptrdiff_t)part, part};
    scan = (gm_scan){.order = order,
                     .in = level->summary,
                     .out = level->middles,
                     .width = level->spanned,
                     .origin = 1,
                     .direction = 1};
  }
}
