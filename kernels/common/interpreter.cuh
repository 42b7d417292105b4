// The interpreter of ir/program.h.  A thread holds several rows of one slice
// in its registers.  The program is a kernel argument, so a whole warp reads
// each instruction at once from constant memory, and never diverges on it.

#pragma once

#include "kernels/common/box.cuh"
#include "kernels/common/branchless.cuh"
#include "kernels/common/decoded.cuh"

namespace gm {

// One copy serves every row, as these are long.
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

// A thread's record: see decoded.cuh.
template <class W> class Record {
public:
  __device__ __forceinline__ char *start(const Decoded &program) {
    extern __shared__ uint4 records[];
    if (program.record_bytes > W::max_shared_record)
      return reinterpret_cast<char *>(local);
    uint32_t address = uint32_t(__cvta_generic_to_shared(records)) +
                       threadIdx.x * program.record_bytes;
    asm volatile("" : "+r"(address)); // or it is computed at each instruction
    return static_cast<char *>(__cvta_shared_to_generic(address));
  }

private:
  uint4 local[W::wide ? 1
                      : (GM_MAX_SLOTS * tuning::narrow_accumulator_bytes +
                         GM_MAX_LOADS * cell_bytes) /
                            sizeof(uint4)];
};

// An operand is taken `share` rows at a time, since fewer need fewer registers.
template <class REAL, unsigned count, unsigned share = count>
class Interpreter {
public:
  using Values = REAL[count];

  // For rows that lie `step` apart.  If that is not what the program was
  // decoded for, `count` must be 1.
  __device__ __forceinline__ Interpreter(const Decoded &program, char *record,
                                         uint32_t step, uint32_t own_rows)
      : program(program), slots(record), cells(record + program.cells_start),
        step(step), own_rows(own_rows) {}

  __device__ __forceinline__ void fill_cells(Place place) const {
#pragma unroll 1
    for (uint32_t k = 0; k < program.loads; k++)
      fill_cell(k, place);
  }

  // Moves on to the thread's rows from this one on.
  __device__ __forceinline__ void begin_round(uint32_t number) {
    done = number;
    valid = int(own_rows - done);
  }
  __device__ bool has(unsigned k) const {
    return int(k) < valid;
  }

  __device__ __forceinline__ void run(uint32_t from, uint32_t end,
                                      Values &a) const {
    const auto *words = reinterpret_cast<const uint32_t *>(program.instruction);
#pragma unroll 1
    for (uint32_t next = from; next < end; next++) {
      const uint32_t word = words[next]; // one load, not one for each field
      gm_instruction instruction;
      memcpy(&instruction, &word, sizeof instruction);
      apply(instruction, a);
    }
  }

  // The operand's rows from `first` on.
  template <unsigned first = 0, unsigned rows>
  __device__ __forceinline__ void fetch(gm_instruction instruction,
                                        REAL (&to)[rows]) const {
    if (instruction.source == from_plain_load && is_whole()) {
      load_plain<first>(instruction.number, to);
    } else if (instruction.source == GM_FROM_SLOT) {
      const Slot held = slot(instruction.number);
      unrolled<rows>([&](unsigned k) { to[k] = held.value[first + k]; });
    } else if (instruction.source == from_invariant_load ||
               instruction.source == GM_FROM_CONSTANT) {
      const REAL value = invariant(instruction);
      unrolled<rows>([&](unsigned k) { to[k] = value; });
    } else {
      load<false, first>(instruction.number, to);
    }
  }

  // Calls `body (Stored {})`.  A program in single meets few classes.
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
  uint32_t step, own_rows;
  uint32_t done = 0; // own rows before this round
  int valid = 0;     // and from it on.  The rest of an accumulator is rubbish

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

  __device__ REAL invariant(gm_instruction instruction) const {
    return instruction.source == from_invariant_load
               ? cell<REAL>(instruction.number)
               : REAL(program.constant[instruction.number]);
  }

  // Of a slice or a page, whose number counts through these dimensions.
  __device__ __forceinline__ ptrdiff_t offset_along(const gm_load &load,
                                                    uint32_t dim, uint32_t end,
                                                    size_t number) const {
    ptrdiff_t offset = 0;
#pragma unroll 1
    for (; dim + 1 < end; number /= program.extent[dim++])
      offset += ptrdiff_t(number % program.extent[dim]) * load.stride[dim];
    return dim < end ? offset + ptrdiff_t(number) * load.stride[dim] : 0;
  }

  __device__ __forceinline__ void fill_cell(unsigned number,
                                            Place place) const {
    const gm_load &load = program.load[number];
    const gm_box &box = program.box;
    const ptrdiff_t offset =
        load.offset +
        offset_along(load, 0, program.row_dim, box.slice + place.slice) +
        ptrdiff_t(box.row + place.part_start + place.first) * pitch_of(number) +
        offset_along(load, program.row_dim + 1, program.rank,
                     box.page + place.page);
    if (!load.data) {
      cell<ptrdiff_t>(number) = offset;
      return;
    }
    with_class(load.type, [&](auto stored) {
      const auto *element =
          static_cast<const decltype(stored) *>(load.data) + offset;
      if (program.invariant_loads >> number & 1)
        cell<REAL>(number) = own_rows > 0 ? REAL(__ldg(element)) : 0;
      else
        cell<const void *>(number) = element;
    });
  }

  template <unsigned first = 0, unsigned rows>
  __device__ __forceinline__ void load_plain(unsigned number,
                                             REAL (&to)[rows]) const {
    const ptrdiff_t apart = program.apart[number];
    const REAL *element =
        cell<const REAL *>(number) + apart * int32_t(done + first);
    // A warp's own stretch of a column needs no arithmetic for its addresses.
    if (apart == warp_threads)
      unrolled<rows>(
          [&](unsigned k) { to[k] = __ldg(element + warp_threads * k); });
    else
      unrolled<rows>([&](unsigned k) { to[k] = __ldg(element + apart * k); });
  }

  template <bool indexed, unsigned first = 0, unsigned rows>
  __device__ __forceinline__ void load(unsigned number,
                                       REAL (&to)[rows]) const {
    with_class(program.load[number].type, [&](auto stored) {
      const auto *element = cell<const decltype(stored) *>(number) +
                            pitch_of(number) * ((done + first) * step);
      const ptrdiff_t apart = pitch_of(number) * step;
      unrolled<rows>([&](unsigned k) {
        const ptrdiff_t further = indexed ? ptrdiff_t(to[k]) : 0;
        to[k] = REAL(has(first + k) ? __ldg(element + further)
                                    : decltype(stored){1});
        element += apart;
      });
    });
  }

  __device__ __forceinline__ void iota(unsigned number, Values &to) const {
    const ptrdiff_t first =
        cell<ptrdiff_t>(number) + pitch_of(number) * (done * step);
    const REAL apart = REAL(pitch_of(number) * step);
    unrolled<count>([&](unsigned k) { to[k] = REAL(first) + apart * k; });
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

  // No instruction both multiplies and adds, so the compiler has nothing to
  // fuse.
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
    // The two most wanted are spared a call for each element.
    if (count > 1 && instruction.single == (sizeof(REAL) == sizeof(float))) {
      if (instruction.code == GM_DO_LOG)
        return compute<GM_DO_LOG>(a, 0);
      if (instruction.code == GM_DO_EXP)
        return compute<GM_DO_EXP>(a, 0);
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
        return load_plain(instruction.number, a);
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
