/* The index arithmetic for taps.inc, which does not depend on the element type.
   A tap is one position in a filter's window, and a line is a run of outputs
   along one dimension.  Near the edges of the array, a tap is valid for only
   some outputs of a line. */

static const uint32_t no_tap = UINT32_MAX;

/* Consecutive outputs along the plan's `line_dim`. */
typedef struct {
  size_t count;
  ptrdiff_t at[GM_MAX_RANK]; /* where the first output's window starts */
  ptrdiff_t in, in_pitch, out, out_pitch;
} output_line;

static TARGET output_line line_at(const gm_taps_plan *plan, gm_box chunk,
                                  size_t number) {
  const gm_taps *taps = &plan->taps;
  output_line line = {chunk.shape.inner, .in = taps->origin};
  for (size_t dim = 0, below = 1; dim < taps->rank; dim++) {
    const gm_filter_dim filter_dim = taps->dim[dim];
    size_t output = chunk.slice;
    if (dim == plan->line_dim) {
      line.in_pitch = (ptrdiff_t)filter_dim.stride * taps->stride[dim];
      line.out_pitch = (ptrdiff_t)below;
    } else {
      output = number % filter_dim.outputs;
      number /= filter_dim.outputs;
    }
    line.at[dim] = filter_dim.first + (ptrdiff_t)(output * filter_dim.stride);
    line.in += line.at[dim] * taps->stride[dim];
    line.out += (ptrdiff_t)(output * below);
    below *= filter_dim.outputs;
  }
  return line;
}

/* The outputs of a line for which a tap touches the array. */
static TARGET interval touching(const gm_taps_plan *plan,
                                const output_line *line, const gm_tap *tap) {
  const gm_taps *taps = &plan->taps;
  interval found = {0, line->count};
  for (size_t dim = 0; dim < taps->rank; dim++) {
    const size_t stride = taps->dim[dim].stride;
    const ptrdiff_t start = line->at[dim] + tap->at[dim];
    const ptrdiff_t last = start + (dim == taps->run_dim ? tap->length - 1 : 0);
    const ptrdiff_t room = (ptrdiff_t)taps->dim[dim].extent - start;
    if (room <= 0 || (last < 0 && dim != plan->line_dim))
      return (interval){0, 0};
    if (last < 0)
      found.first = gm_ceil_div((size_t)-last, stride);
    if (dim == plan->line_dim && (size_t)room < line->count * stride)
      found.end = gm_ceil_div((size_t)room, stride);
  }
  return found;
}
