#include "runtime/pacing.h"

#include <math.h>

#include "runtime/settings.h"

static const gm_device_attributes h100 = {.multiprocessors = 132,
                                          .double_ratio = 2};

static const double target_seconds = 0.1, tolerated_seconds = 0.15;

enum {
  /* Another process may have held the device, so one late launch halves the
     limit at most this often.  A launch that far below the limit is ignored. */
  MAX_HALVINGS_AT_ONCE = 4,
  MAX_HALVINGS = 8,
};

struct gm_pace {
  int halvings;
};

static gm_pace paces[GM_ROUTINES][2];

/* Integers of 32 bits and more do not fit a single. */
static bool takes_doubles(gm_element_type type) {
  return type != GM_REAL32 && type != GM_COMPLEX32 &&
         gm_element_bytes(type) >= sizeof(int32_t);
}

bool gm_is_in_double(const gm_task *task) {
  bool in_double = takes_doubles(task->order.element_type);
  for (size_t k = 0; task->expression && k < task->expression->stages; k++)
    in_double |= !task->expression->stage[k].program.in_single;
  return in_double;
}

double gm_slowness(gm_device_attributes device, bool in_double) {
  const double in_single =
      (double)h100.multiprocessors / device.multiprocessors;
  return fmax(in_double ? in_single * device.double_ratio / h100.double_ratio
                        : in_single,
              1);
}

gm_pace *gm_pace_of(const gm_task *task) {
  return task->rounds_by_tile
             ? NULL
             : &paces[task->operation->routine][gm_is_in_double(task)];
}

size_t gm_paced_cost(const gm_pace *pace) {
  return GM_MAX_TILE_COST >> (pace ? pace->halvings : 0);
}

/* The limit never rises above where it began.  Some searches are far quicker on
   most data than on the worst, so a quick launch proves little. */
void gm_note_time(gm_pace *pace, size_t cost, double min_seconds,
                  double max_seconds) {
  const size_t limit = gm_paced_cost(pace);
  if (!pace || cost < limit >> MAX_HALVINGS_AT_ONCE)
    return;
  const double to_full_tile = (double)limit / (double)cost;
  const double excess = min_seconds * to_full_tile / target_seconds;
  if (min_seconds > tolerated_seconds && excess > 1)
    pace->halvings = (int)fmin(
        pace->halvings + fmin(ceil(log2(excess)), MAX_HALVINGS_AT_ONCE),
        MAX_HALVINGS);
  else if (pace->halvings > 0 &&
           4 * max_seconds * to_full_tile < target_seconds)
    pace->halvings--;
}

void gm_forget_paces(void) {
  memset(paces, 0, sizeof paces);
}
