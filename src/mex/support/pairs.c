#include "mex/support/pairs.h"

#include "mex/support/errors.h"

gm_options gm_read_pair(gm_call call, const char *const names[2],
                        unsigned topics, gm_lazy *operands[2]) {
  gm_check_counts(call, 2, "two arrays are", 2);
  const gm_options options = gm_parse_named_options(call, 2, topics, names[1]);
  for (size_t k = 0; k < 2; k++) {
    operands[k] = gm_lazy_of(call.in[k]);
    if (operands[k]->expression.result.im)
      gm_raise(GM_WRONG_TYPE, "%s must be real, not complex", names[k]);
  }
  return options;
}

gm_pair gm_view_pair(gm_session *session, gm_lazy *operands[2]) {
  gm_array arrays[] = {gm_array_of_lazy(session, operands[0]),
                       gm_array_of_lazy(session, operands[1])};
  const size_t smaller =
      gm_size_count(arrays[1].size) <= gm_size_count(arrays[0].size);
  if (arrays[!smaller].unformed)
    arrays[smaller] = gm_formed(session, arrays[smaller]);
  gm_pair pair = {.card = (unsigned)gm_most(arrays[0].card, arrays[1].card)};
  for (size_t k = 0; k < 2; k++) {
    const gm_size size = arrays[k].size;
    const gm_shape shape = {size.extents[0], size.extents[1],
                            (size_t)gm_page_count(size)};
    const gm_compiled *expression =
        gm_view_array(session, &arrays[k], shape, &pair.view[k]);
    if (expression) {
      pair.expression = expression;
      pair.unformed = k;
    }
  }
  return pair;
}
