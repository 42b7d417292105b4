/* Choosing where a task runs, and falling back to the CPU if a card fails. */

#ifndef GM_RUNTIME_DISPATCH_H
#define GM_RUNTIME_DISPATCH_H

#include "runtime/executor.h"

typedef struct {
  gm_backend_name backend; /* that gave the results */
  bool fell_back;          /* a card failed first, and gm_failure says how */
} gm_outcome;

/* A task with a view on a card runs there.  Any other follows the settings. */
gm_status gm_dispatch(const gm_runtime *runtime, const gm_task *task,
                      gm_outcome *outcome);

/* Makes `*card` the one of the two that is a card.  Two cards are a failure. */
gm_status gm_join_cards(unsigned *card, unsigned other);

/* Whether a task with this much work, all on the host, is sure to try the
   card. */
bool gm_wants_card(double work, gm_settings settings);

#endif
