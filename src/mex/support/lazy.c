#include "mex/support/lazy.h"

#include <sys/random.h>

#include "mex/support/errors.h"
#include "mex/support/values.h"
#include "runtime/resident.h"

enum { RECORD, FIRST_HOLDER };

/* It is kept as uint64, which Octave copies faster than bytes. */
typedef struct {
  uint64_t process_mark;
  gm_expression expression;
  size_t rank, extents[];
} record;

/* A gpudata that another process saved has that one's ids, and is refused. */
static uint64_t process_mark(void) {
  static uint64_t mark;
  if (mark == 0)
    (void)!getrandom(&mark, sizeof mark, 0);
  return mark;
}

bool gm_is_gpudata(const mxArray *value) {
  return !mxIsNumeric(value) && mxIsClass(value, "gpudata");
}

static _Noreturn void refuse(void) {
  gm_raise(GM_STALE_HANDLE, "this is not a valid gpudata; one that was saved "
                            "to a file cannot be used again");
}

static void attach(gm_leaf *leaf, const mxArray *holder) {
  leaf->holder = holder;
  if (leaf->resident) {
    gm_resident array;
    gm_require(gm_resident_find(leaf->resident, &array));
    return;
  }
  if (!holder || mxGetClassID(holder) != gm_class_id(leaf->type) ||
      mxIsSparse(holder) ||
      mxGetNumberOfElements(holder) * gm_class_bytes(leaf->type)
              << mxIsComplex(holder) !=
          leaf->storage.bytes)
    refuse();
  leaf->storage.data = leaf->storage.bytes > 0 ? mxGetData(holder) : NULL;
}

static void read_object(gm_lazy *lazy, const mxArray *object) {
  mxArray *fields = NULL;
  mexCallMATLAB(1, &fields, 1, (mxArray **)&object, "struct");
  const mxArray *parts =
      mxIsEmpty(fields) ? NULL : mxGetField(fields, 0, "parts");
  const mxArray *words =
      parts && mxIsCell(parts) && mxGetNumberOfElements(parts) > RECORD
          ? mxGetCell(parts, RECORD)
          : NULL;
  if (!words || !mxIsUint64(words) ||
      mxGetNumberOfElements(words) * sizeof(uint64_t) < sizeof(record))
    refuse();
  const record *held = mxGetData(words);
  if (held->process_mark != process_mark() ||
      (size_t)mxGetNumberOfElements(parts) !=
          FIRST_HOLDER + held->expression.leaves)
    refuse();
  *lazy = (gm_lazy){{held->rank, held->extents}, held->expression};
  for (size_t k = 0; k < held->expression.leaves; k++)
    attach(&lazy->expression.leaf[k],
           mxGetCell(parts, (mwIndex)k + FIRST_HOLDER));
}

gm_lazy *gm_lazy_of(const mxArray *value) {
  gm_lazy *lazy = mxMalloc(sizeof *lazy);
  if (gm_is_gpudata(value)) {
    read_object(lazy, value);
    return lazy;
  }
  const size_t element_bytes = gm_element_bytes(gm_criteria_of(value).kind);
  value = gm_expanded_by_octave(value);
  const void *data = mxGetData(value);
  lazy->size = gm_size_of(value);
  const size_t elements = gm_size_elements(lazy->size);
  gm_express_array(&lazy->expression,
                   (gm_leaf){{data, elements * element_bytes, GM_HOST},
                             .holder = value,
                             .type = gm_class_of(mxGetClassID(value))},
                   mxIsComplex(value), elements);
  return lazy;
}

mxArray *gm_new_gpudata(const gm_lazy *lazy, const mxArray *source) {
  size_t rank = lazy->size.rank;
  while (rank > 2 && lazy->size.extents[rank - 1] == 1)
    rank--;
  const bool copies = source && gm_is_gpudata(source);
  mxArray *arguments[1 + FIRST_HOLDER + GM_MAX_LOADS] = {
      copies ? (mxArray *)source : mxCreateString("__parts__")};
  mxArray **parts = arguments + 1;
  parts[RECORD] = mxCreateUninitNumericMatrix(
      (mwSize)(sizeof(record) / sizeof(uint64_t) + rank), 1, mxUINT64_CLASS,
      mxREAL);
  record *held = mxGetData(parts[RECORD]);
  *held = (record){process_mark(), lazy->expression, rank};
  memcpy(held->extents, lazy->size.extents, rank * sizeof(size_t));
  for (size_t k = 0; k < held->expression.leaves; k++)
    parts[FIRST_HOLDER + k] = (mxArray *)held->expression.leaf[k].holder;
  mxArray *object = NULL;
  mexCallMATLAB(1, &object, 1 + FIRST_HOLDER + (int)held->expression.leaves,
                arguments, copies ? "__with_parts__" : "gpudata");
  return object;
}

static void release(const gm_resident *array) {
  gm_resident_release(array->id);
}

gm_status gm_make_resident(const gm_session *session, gm_lazy *lazy,
                           gm_class type, bool complex, unsigned card) {
  const size_t elements = gm_size_elements(lazy->size);
  gm_resident array;
  GM_TRY(gm_resident_create(&session->runtime, card,
                            elements * gm_class_bytes(type) << complex,
                            &array));
  __attribute__((cleanup(release))) gm_resident unowned = array;
  mxArray *id = mxCreateDoubleScalar((double)array.id);
  mxArray *owner = NULL;
  mexCallMATLAB(1, &owner, 1, &id, "__gpuminmax_owner__");
  unowned.id = 0;
  gm_express_array(
      &lazy->expression,
      (gm_leaf){{array.data, array.bytes, card}, array.id, owner, .type = type},
      complex, elements);
  return GM_OK;
}

unsigned gm_card_of(const gm_expression *expression) {
  unsigned card = GM_HOST;
  for (size_t k = 0; k < expression->leaves; k++)
    gm_require(gm_join_cards(&card, expression->leaf[k].storage.card));
  return card;
}
