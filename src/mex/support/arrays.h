/* An argument to be searched, and the outputs that hold the results. */

#ifndef GM_MEX_SUPPORT_ARRAYS_H
#define GM_MEX_SUPPORT_ARRAYS_H

#include "mex/support/lazy.h"

typedef struct {
  const mxArray *value;
  mxClassID class_id;
  gm_criteria criteria; /* its kind and signedness */
  gm_size size;
  const void *data;
  unsigned card;     /* that holds it, or GM_HOST */
  gm_lazy *unformed; /* if it has no `data` yet */
} gm_array;

/* Sparse and other compact arrays are expanded.  Raises an error for a value
   with no order, or a stale gpudata.  A complex expression is formed. */
gm_array gm_array_of(gm_session *session, const mxArray *value);
gm_array gm_array_of_lazy(gm_session *session, gm_lazy *lazy);

/* The same with its values stored. */
gm_array gm_formed(gm_session *session, gm_array array);

/* Of any array or gpudata, without expanding it. */
gm_size gm_size_of_operand(const mxArray *value);

/* Compiles an unformed array, or a copy of its expression with other extents,
   and views it.  The program lasts until the call ends. */
const gm_compiled *gm_compile_array(const gm_array *array,
                                    const gm_expression *expression,
                                    size_t row_dim, gm_view *view);

/* Views an array as `shape`, and returns its program if it is unformed.  It is
   formed first unless one dimension of its expression gives the rows. */
const gm_compiled *gm_view_array(gm_session *session, gm_array *array,
                                 gm_shape shape, gm_view *view);

/* What the outputs of a call have in common. */
typedef struct {
  gm_session *session;
  bool keep;
  unsigned card; /* of the input */
  gm_size size;
  gm_shape shape;
} gm_output_form;

/* For the caller to fill through `view`.  With `keep` it is a gpudata. */
mxArray *gm_new_output(const gm_output_form *form, mxClassID class_id,
                       bool complex, gm_view *view);

/* Whether outputs for values of this class can be kept as they are written.
   Others are changed afterwards by gm_finish_output. */
bool gm_keeps_directly(mxClassID class_id, gm_kind kind);

/* Widens the winners of characters, narrows complex ones, and heeds `keep`. */
mxArray *gm_finish_output(gm_session *session, mxArray *output,
                          bool of_characters, bool keep);

#endif
