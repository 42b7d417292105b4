// The device's interpreter for the programs of ir/program.h.  A thread works in
// rounds, each of which computes several rows of one slice in registers.  The
// program is a kernel argument, so a whole warp reads each instruction at once
// from constant memory, and never diverges on it.

#pragma once

#include <cuda_pipeline_primitives.h>

#include "kernels/common/box.cuh"
#include "kernels/common/branchless.cuh"
#include "kernels/common/decoded.cuh"

namespace gm {

// The library functions are long, so all rows call one copy of them.
template <class REAL>
__device__ __noinline__ REAL call_library(uint8_t code, REAL a, REAL b) {
  switch (code) {
#define GM_CASE(name, value)                                                   \
  case GM_DO_##name:                                                           \
    return value;
    GM_FOR_EACH_LIBRARY_UNARY(GM_CASE)
    GM_FOR_EACH_LIBRARY_BINARY(GM_CASE)
#undef GM_CASE
  }
  return a;
}

// Finds the memory for a thread's slots and load cells.  decoded.cuh describes
// the layout of this record.
template <class W> class Record {
public:
  __device__ __forceinline__ char *start(const Decoded &program) {
    extern __shared__ uint4 records[];
    if (program.record_bytes > W::max_shared_record)
      return reinterpret_cast<char *>(local);
    return kept_in_register(reinterpret_cast<char *>(records) +
                            threadIdx.x * program.record_bytes);
  }

private:
  uint4 local[W::wide ? 1
                      : (GM_MAX_SLOTS * W::count * sizeof(typename W::Real) +
                         GM_MAX_LOADS * cell_bytes) /
                            sizeof(uint4)];
};

// The accumulator holds `count` rows.  The second operand of an instruction is
// fetched `share` rows at a time, since a smaller share needs fewer registers.
// Without `folds`, the program must have none, and without `buffers` it must
// have no buffered load.
template <class REAL, unsigned count, bool folds, unsigned share = count,
          bool buffers = false>
class Interpreter {
public:
  using Values = REAL[count];

  // The thread computes `rows` rows that lie `row_stride` apart, after skipping
  // `skipped` of them.  If the program was decoded for a different stride,
  // `count` must be 1.
  __device__ __forceinline__ Interpreter(const Decoded &program, char *record,
                                         uint32_t row_stride, uint32_t rows,
                                         uint32_t skipped = 0)
      : program(program), slots(record), cells(record + program.cells_start),
        row_stride(row_stride), done(skipped), valid(rows) {}

  __device__ __forceinline__ void start(Place place) const {
#pragma unroll 1
    for (uint32_t k = 0; k < program.loads; k++)
      fill_cell(k, place);
    if (buffers && program.buffered_load < GM_MAX_LOADS && is_whole())
      fill_buffer(0);
  }

  __device__ uint32_t rows_done() const {
    return done;
  }
  __device__ __forceinline__ void end_round() {
    done += count;
    valid -= count;
  }
  __device__ bool has(unsigned k) const {
    return int(k) < valid;
  }

  __device__ __forceinline__ void run(uint32_t from, uint32_t end, Values &a) {
    const auto *words = reinterpret_cast<const uint32_t *>(program.instruction);
    [[maybe_unused]] Values total = {};
    if (buffers)
      __pipeline_wait_prior(0);
#pragma unroll 1
    for (uint32_t next = from; next < end; next++) {
      const uint32_t word = words[next]; // one load, not one for each field
      gm_instruction instruction;
      memcpy(&instruction, &word, sizeof instruction);
      if (folds && instruction.code == pair_fold) {
        if (is_whole()) {
          next = sum_pairs(next, a);
          continue;
        }
        instruction.code = GM_DO_TAKE;
      }
      if (!folds || !GM_IS_FOLD(instruction.code))
        apply(instruction, a);
      else if (take_term(instruction, a, total))
        next = program.fold[instruction.number].start - 1;
    }
  }

  // Fetches the instruction's operand, from row `first` of this round on.
  template <unsigned first = 0, unsigned rows>
  __device__ __forceinline__ void fetch(gm_instruction instruction,
                                        REAL (&to)[rows]) const {
    if (instruction.source >= from_plain_load && is_whole()) {
      load_plain<first>(instruction, to);
    } else if (instruction.source == GM_FROM_SLOT) {
      const Slot held = slot(instruction.number);
      unrolled<rows>([&](unsigned k) { to[k] = held.value[first + k]; });
    } else if (instruction.source == from_invariant_load ||
               instruction.source == GM_FROM_CONSTANT ||
               (folds && instruction.source == from_term_load)) {
      const REAL value = invariant(instruction);
      unrolled<rows>([&](unsigned k) { to[k] = value; });
    } else {
      load<false, first>(instruction.number, to);
    }
  }

  // Calls `body (Stored {})` with the C type of the class.  A program in single
  // precision uses few classes, so the others get no code.
  template <class Body>
  __device__ __forceinline__ static void with_class(gm_class type, Body body) {
    switch (type) {
#define GM_CASE(name, Stored)                                                  \
  case name:                                                                   \
    if constexpr (sizeof(REAL) == sizeof(double) || GM_SUITS_SINGLE(name))     \
      return body(Stored{});                                                   \
    break;
      GM_FOR_EACH_STORED_CLASS(GM_CASE)
#undef GM_CASE
    default:
      break;
    }
    __builtin_unreachable();
  }

private:
  struct alignas(count > 1 ? sizeof(uint4) : sizeof(REAL)) Slot {
    Values value;
  };

  const Decoded &program;
  char *slots, *cells;
  uint32_t row_stride;
  uint32_t done;     // the thread's rows before this round
  int valid;         // its remaining rows; any past them hold garbage
  uint32_t term = 0; // of the fold that is running, and otherwise 0

  __device__ bool is_whole() const {
    return count > 1 && has(count - 1);
  }

  __device__ Slot &slot(unsigned number) const {
    return reinterpret_cast<Slot *>(slots)[number];
  }
  template <class T> __device__ T &cell(unsigned number) const {
    return *reinterpret_cast<T *>(cells + number * cell_bytes);
  }
  __device__ ptrdiff_t pitch_of(unsigned number) const {
    return program.load[number].stride[program.row_dim];
  }

  __device__ ptrdiff_t term_offset(unsigned number) const {
    return folds ? program.load[number].term_stride * term : 0;
  }

  // Executes the instruction that ends a fold's body.  Returns true if there
  // are more terms.  Otherwise the total is left in `a`.
  __device__ __forceinline__ bool take_term(gm_instruction instruction,
                                            Values &a, Values &total) {
    const bool is_sum = instruction.code == GM_DO_SUM;
    if (term == 0)
      unrolled<count>([&](unsigned k) { total[k] = is_sum ? 0 : 1; });
    if (is_sum)
      compute<GM_DO_ADD, count>(total, total, a);
    else
      compute<GM_DO_MULTIPLY, count>(total, total, a);
    if (sizeof(REAL) == sizeof(double) && instruction.single)
      compute<GM_DO_TO_SINGLE>(total, 0);
    if (++term < program.fold[instruction.number].terms)
      return true;
    term = 0;
    unrolled<count>([&](unsigned k) { a[k] = total[k]; });
    return false;
  }

  // These two are never fused with each other.
  __device__ static REAL add(REAL a, REAL b) {
    return sizeof(REAL) == sizeof(float) ? __fadd_rn(a, b) : __dadd_rn(a, b);
  }
  __device__ static REAL multiply(REAL a, REAL b) {
    return sizeof(REAL) == sizeof(float) ? __fmul_rn(a, b) : __dmul_rn(a, b);
  }

  template <bool other_is_plain, class Function>
  __device__ __forceinline__ void sum_terms(PairFold pair, uint32_t terms,
                                            Values &total,
                                            Function function) const {
    const int32_t x_stride = program.plain_stride[pair.plain];
    const int32_t y_stride = program.plain_stride[pair.other];
    const REAL *x = cell<const REAL *>(pair.plain) + ptrdiff_t{x_stride} * done;
    const REAL *y = cell<const REAL *>(pair.other) + ptrdiff_t{y_stride} * done;
    const ptrdiff_t x_step = program.load[pair.plain].term_stride;
    const ptrdiff_t y_step = program.load[pair.other].term_stride;
    unrolled<count>([&](unsigned k) { total[k] = 0; });
#pragma unroll 2
    for (uint32_t left = terms; left > 0; left--, x += x_step, y += y_step)
      unrolled<count>([&](unsigned k) {
        total[k] = add(
            total[k], function(__ldg(x + ptrdiff_t{x_stride} * int32_t(k)),
                               __ldg(y + (other_is_plain
                                              ? ptrdiff_t{y_stride} * int32_t(k)
                                              : 0))));
      });
  }

  // Runs the PairFold that begins at instruction `start`, and returns the
  // number of its last instruction.
  __device__ __forceinline__ uint32_t sum_pairs(uint32_t start,
                                                Values &a) const {
    uint32_t number = 0;
    while (program.fold[number].start != start)
      number++;
    const PairFold pair = program.pair[number];
    const auto sum = [&](auto function) {
      if (program.plain_stride[pair.other] != 0)
        sum_terms<true>(pair, program.fold[number].terms, a, function);
      else
        sum_terms<false>(pair, program.fold[number].terms, a, function);
    };
    if (pair.function == PairFold::product)
      sum([](REAL x, REAL y) { return multiply(x, y); });
    else if (pair.function == PairFold::abs_difference)
      sum([](REAL x, REAL y) { return fabs(x - y); });
    else
      sum([](REAL x, REAL y) { return multiply(x - y, x - y); });
    return pair.end;
  }

  __device__ REAL invariant(gm_instruction instruction) const {
    if (folds && instruction.source == from_term_load)
      return __ldg(cell<const REAL *>(instruction.number) +
                   term_offset(instruction.number));
    return instruction.source == from_invariant_load
               ? cell<REAL>(instruction.number)
               : REAL(program.constant[instruction.number]);
  }

  // The offset of slice or page `number`, which is a linear index over the
  // dimensions from `dim` to `end` - 1.
  __device__ __forceinline__ ptrdiff_t offset_along(const gm_load &load,
                                                    uint32_t dim, uint32_t end,
                                                    size_t number) const {
    ptrdiff_t offset = 0;
#pragma unroll 1
    for (; dim + 1 < end; number /= program.extent[dim++])
      offset += ptrdiff_t(number % program.extent[dim]) * load.stride[dim];
    return dim < end ? offset + ptrdiff_t(number) * load.stride[dim] : 0;
  }

  __device__ __forceinline__ ptrdiff_t first_offset(const gm_load &load,
                                                    Place place) const {
    const uint32_t row = place.part_start + place.first;
    if (program.is_flat)
      return load.offset + place.slice * load.stride[GM_SLICES] +
             row * load.stride[GM_ROWS] + place.page * load.stride[GM_PAGES];
    const gm_box &box = program.box;
    return load.offset +
           offset_along(load, 0, program.row_dim, box.slice + place.slice) +
           ptrdiff_t(box.row + row) * load.stride[program.row_dim] +
           offset_along(load, program.row_dim + 1, program.rank,
                        box.page + place.page);
  }

  __device__ __forceinline__ void fill_cell(unsigned number,
                                            Place place) const {
    const gm_load &load = program.load[number];
    const ptrdiff_t offset = first_offset(load, place);
    const auto fill = [&](auto stored) {
      const auto *element =
          static_cast<const decltype(stored) *>(load.data) + offset;
      if (program.invariant_loads >> number & 1)
        cell<REAL>(number) = has(0) ? REAL(__ldg(element)) : 0;
      else
        cell<const void *>(number) = element;
    };
    if (!load.data)
      cell<ptrdiff_t>(number) = offset;
    else if (program.plain_stride[number] != 0)
      cell<const REAL *>(number) =
          static_cast<const REAL *>(load.data) + offset;
    else
      with_class(load.type, fill);
  }

  // The buffer follows the block's records.  A thread's rows lie
  // `block_threads` apart in it, so that a warp copies to consecutive banks.
  __device__ REAL *buffer() const {
    extern __shared__ uint4 records[];
    return reinterpret_cast<REAL *>(reinterpret_cast<char *>(records) +
                                    program.record_bytes * block_threads) +
           threadIdx.x;
  }

  // Calls `take (k, element)` for `rows` rows of a plain load that follow the
  // thread's first `before` rows.
  template <unsigned rows, class Take>
  __device__ __forceinline__ void
  for_each_plain(unsigned number, uint32_t before, Take take) const {
    const ptrdiff_t stride = program.plain_stride[number];
    const REAL *element = cell<const REAL *>(number) + term_offset(number) +
                          stride * int32_t(before);
    // When a warp reads consecutive elements the stride is a constant, and the
    // loads need no address arithmetic.
    if (stride == warp_threads)
      unrolled<rows>([&](unsigned k) { take(k, element + warp_threads * k); });
    else
      unrolled<rows>([&](unsigned k) { take(k, element + stride * k); });
  }

  __device__ __forceinline__ void fill_buffer(uint32_t before) const {
    for_each_plain<count>(
        program.buffered_load, before, [&](unsigned k, const REAL *element) {
          __pipeline_memcpy_async(buffer() + k * block_threads, element,
                                  sizeof *element);
        });
    __pipeline_commit();
  }

  // The round must be whole.
  template <unsigned first = 0, unsigned rows>
  __device__ __forceinline__ void load_plain(gm_instruction instruction,
                                             REAL (&to)[rows]) const {
    static_assert(!buffers || rows == count);
    if (!buffers || instruction.source == from_plain_load)
      return for_each_plain<rows>(
          instruction.number, done + first,
          [&](unsigned k, const REAL *element) { to[k] = __ldg(element); });
    unrolled<rows>([&](unsigned k) { to[k] = buffer()[k * block_threads]; });
    if (instruction.source == from_buffer_last && has(2 * count - 1))
      fill_buffer(done + count);
  }

  template <bool indexed, unsigned first = 0, unsigned rows>
  __device__ __forceinline__ void load(unsigned number,
                                       REAL (&to)[rows]) const {
    with_class(program.load[number].type, [&](auto stored) {
      const auto *element = cell<const decltype(stored) *>(number) +
                            term_offset(number) +
                            pitch_of(number) * ((done + first) * row_stride);
      const ptrdiff_t stride = pitch_of(number) * row_stride;
      unrolled<rows>([&](unsigned k) {
        const ptrdiff_t further = indexed ? ptrdiff_t(to[k]) : 0;
        to[k] = REAL(has(first + k) ? __ldg(element + further)
                                    : decltype(stored){1});
        element += stride;
      });
    });
  }

  __device__ __forceinline__ void iota(unsigned number, Values &to) const {
    const ptrdiff_t first = cell<ptrdiff_t>(number) + term_offset(number) +
                            pitch_of(number) * (done * row_stride);
    const REAL stride = REAL(pitch_of(number) * row_stride);
    unrolled<count>([&](unsigned k) { to[k] = REAL(first) + stride * k; });
  }

  template <unsigned rows>
  __device__ __forceinline__ static void
  apply_library(gm_instruction instruction, REAL *to, const REAL *a,
                const REAL *b) {
    if (sizeof(REAL) == sizeof(float) || instruction.single)
      unrolled<rows>([&](unsigned k) {
        to[k] = call_library<float>(instruction.code, a[k], b[k]);
      });
    else
      unrolled<rows>([&](unsigned k) {
        to[k] = call_library<double>(instruction.code, a[k], b[k]);
      });
  }

  // No instruction both multiplies and adds, so the compiler cannot change the
  // rounding by fusing the two.
  template <gm_opcode code> __device__ static REAL value_of(REAL a, REAL b) {
#define GM_IF(name, value)                                                     \
  if constexpr (code == GM_DO_##name)                                          \
    return REAL(value);
    GM_FOR_EACH_UNARY(GM_IF)
    GM_FOR_EACH_BINARY(GM_IF)
    GM_FOR_EACH_LIBRARY_UNARY(GM_IF)
#undef GM_IF
  }
  template <gm_opcode code, unsigned rows>
  __device__ __forceinline__ static void compute(REAL *to, const REAL *a,
                                                 const REAL *b) {
    if constexpr (code == GM_DO_DIVIDE && sizeof(REAL) == sizeof(double) &&
                  rows > 1)
      divide<rows>(to, a, b);
    else
      unrolled<rows>([&](unsigned k) { to[k] = value_of<code>(a[k], b[k]); });
  }
  template <gm_opcode code>
  __device__ __forceinline__ static void compute(Values &a, REAL b) {
    unrolled<count>([&](unsigned k) { a[k] = value_of<code>(a[k], b); });
  }

  // Given all the rows of a long function at once, the compiler overlaps so
  // many that it spills the program counter.  Reloading that waits behind the
  // loads of operands, which slows every program.
  template <gm_opcode code>
  __device__ __forceinline__ static void compute_by_halves(Values &a) {
    constexpr unsigned half = count / 2;
#pragma unroll 1
    for (unsigned turn = 0; turn < 2; turn++)
      unrolled<half>([&](unsigned k) {
        const REAL result = value_of<code>(a[k], 0);
        a[k] = a[half + k];
        a[half + k] = result;
      });
  }

  __device__ __forceinline__ static void
  combine(gm_instruction instruction, REAL *to, const REAL *a, const REAL *b) {
    switch (instruction.code) {
#define GM_CASE(name, value)                                                   \
  case GM_DO_##name:                                                           \
    return compute<GM_DO_##name, share>(to, a, b);
      GM_FOR_EACH_BINARY(GM_CASE)
#undef GM_CASE
    default:
      return apply_library<share>(instruction, to, a, b);
    }
  }

  template <unsigned first = 0>
  __device__ __forceinline__ void apply_binary(gm_instruction instruction,
                                               Values &all) const {
    REAL *a = all + first, b[share];
    fetch<first>(instruction, b);
    if (instruction.swapped)
      combine(instruction, a, b, a);
    else
      combine(instruction, a, a, b);
    if constexpr (first + share < count)
      apply_binary<first + share>(instruction, all);
  }

  __device__ __forceinline__ void apply_other(gm_instruction instruction,
                                              Values &a) const {
    if (instruction.code > GM_DO_TAKE)
      return apply_binary(instruction, a);
    // log and exp, the commonest library functions, are inlined to save a call
    // for each element.
    if constexpr (count > 1)
      if (instruction.single == (sizeof(REAL) == sizeof(float))) {
        if (instruction.code == GM_DO_LOG)
          return compute_by_halves<GM_DO_LOG>(a);
        if (instruction.code == GM_DO_EXP)
          return compute_by_halves<GM_DO_EXP>(a);
      }
    switch (instruction.code) {
#define GM_CASE(name, value)                                                   \
  case GM_DO_##name:                                                           \
    return compute<GM_DO_##name>(a, 0);
      GM_FOR_EACH_UNARY(GM_CASE)
#undef GM_CASE
    case GM_DO_TAKE:
      return fetch(instruction, a);
    case GM_DO_IOTA:
      if constexpr (sizeof(REAL) == sizeof(double))
        iota(instruction.number, a);
      return;
    case GM_DO_LOAD_AT:
      if constexpr (sizeof(REAL) == sizeof(double))
        load<true>(instruction.number, a);
      return;
    default:
      return apply_library<count>(instruction, a, a, a);
    }
  }

  __device__ __forceinline__ void apply(gm_instruction instruction,
                                        Values &a) const {
    switch (instruction.code) {
    case take_plain:
      if (is_whole())
        return load_plain(instruction, a);
      instruction.code = GM_DO_TAKE;
      break;
    case add_invariant:
      return compute<GM_DO_ADD>(a, invariant(instruction));
    case subtract_invariant:
      return compute<GM_DO_SUBTRACT>(a, invariant(instruction));
    case subtract_from_invariant: {
      const REAL b = invariant(instruction);
      return unrolled<count>([&](unsigned k) { a[k] = b - a[k]; });
    }
    case multiply_invariant:
      return compute<GM_DO_MULTIPLY>(a, invariant(instruction));
    case min_invariant:
      return compute<GM_DO_MIN>(a, invariant(instruction));
    case max_invariant:
      return compute<GM_DO_MAX>(a, invariant(instruction));
    case add_slot: {
      const Slot held = slot(instruction.number);
      return compute<GM_DO_ADD, count>(a, a, held.value);
    }
    case GM_DO_SQUARE:
      return compute<GM_DO_SQUARE>(a, 0);
    case GM_DO_ABS:
      return compute<GM_DO_ABS>(a, 0);
    case GM_DO_SAVE: {
      Slot held;
      unrolled<count>([&](unsigned k) { held.value[k] = a[k]; });
      slot(instruction.number) = held;
      return;
    }
    }
    apply_other(instruction, a);
  }
};

} // namespace gm
