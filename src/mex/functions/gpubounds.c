/* gpubounds. */

#include "mex/functions/functions.h"
#include "mex/support/reduction.h"
#include "mex/support/values.h"

static const gm_field bounds_fields[] = {GM_VALUES, GM_OTHER_VALUES, GM_INDICES,
                                         GM_OTHER_INDICES, GM_TOTALS};

void gm_gpubounds(gm_session *session, gm_call call) {
  gm_check_counts(call, 1, "an array is", GM_COUNT(bounds_fields));
  const gm_options options =
      gm_parse_options(call, gm_past_empty_dim(call, 1), GM_REDUCTION_TOPICS);
  gm_reduce(session, call, bounds_fields, &options);
}
