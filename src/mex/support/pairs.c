#include "mex/support/pairs.h"

gm_options gm_read_pair(gm_session *session, gm_call call,
                        const char *second_name, unsigned topics,
                        gm_node *operands[2]) {
  gm_check_counts(call, 2, "two arrays are", 2);
  const gm_options options =
      gm_parse_named_options(call, 2, topics, second_name);
  for (size_t k = 0; k < 2; k++)
    operands[k] = gm_node_of(session, call.in[k]);
  return options;
}

gm_pair gm_view_pair(gm_session *session, gm_node *operands[2]) {
  gm_array arrays[] = {gm_array_of_node(operands[0]),
                       gm_array_of_node(operands[1])};
  gm_plan_pair(session, &arrays[0], &arrays[1]);
  const size_t smaller = operands[1]->elements <= operands[0]->elements;
  const bool stores_smaller = gm_is_lazy(&arrays[!smaller]);
  gm_pair pair = {.device = arrays[0].device};
  for (size_t k = 0; k < 2; k++) {
    const gm_size size = arrays[k].size;
    const gm_shape shape = {size.extents[0], size.extents[1],
                            (size_t)gm_page_count(size)};
    const gm_compiled *expression =
        gm_view_in_shape(session, &arrays[k], shape,
                         k == smaller && stores_smaller, &pair.view[k]);
    if (expression) {
      pair.expression = expression;
      pair.lazy_input = k;
    }
  }
  return pair;
}
