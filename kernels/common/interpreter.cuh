// The interpreter of ops/program.h.  A thread holds several rows of one slice
// in its registers.  The program is a kernel argument, so a whole warp reads
// each instruction at once from constant memory, and never diverges on it.

#pragma once

#include "kernels/common/box.cuh"
#include "kernels/common/decoded.cuh"

namespace gm {

template <unsigned count, class Body>
__device__ __forceinline__ void unrolled(Body body) {
#pragma unroll
  for (unsigned k = 0; k < count; k++)
    body(k);
}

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
    if (program.record_bytes > W::most_shared_record)
      return reinterpret_cast<char *>(local);
    return reinterpret_cast<char *>(records) +
           threadIdx.x * program.record_bytes;
  }

private:
  uint4 local[W::wide ? 1
                      : (GM_MAX_SLOTS * tuning::narrow_accumulator_bytes +
                         GM_MAX_LOADS * cell_bytes) /
                            sizeof(uint4)];
};

template <class REAL, unsigned count> class Interpreter {
public:
  using Values = REAL[count];

  // For the rows `first`, `first + step`, ... of a part.
  __device__ __forceinline__ Interpreter(const Decoded &program, char *record,
                                         Part part, uint32_t first,
                                         uint32_t step)
      : program(program), record(record), step(step),
        own_rows(first < part.rows ? (part.rows - first - 1) / step + 1 : 0) {
#pragma unroll 1
    for (uint32_t k = 0; k < program.loads; k++)
      fill_cell(k, part, first);
  }

  // Moves on to the thread's rows from number `done` on.
  __device__ __forceinline__ void begin_round(uint32_t done) {
    passed = done * step;
    valid = int(own_rows - done);
  }
  __device__ bool has(unsigned k) const {
    return int(k) < valid;
  }

  __device__ __forceinline__ void run(uint32_t from, uint32_t end,
                                      Values &a) const {
#pragma unroll 1
    for (uint32_t next = from; next < end; next++) {
      const gm_instruction instruction = program.instruction[next];
      if (instruction.code < GM_DO_TAKE) {
        apply_unary(instruction, a);
        continue;
      }
      // Straight into the accumulator, so that the next loads need not wait for
      // these.
      if (instruction.code == GM_DO_TAKE) {
        fetch(instruction, a);
        continue;
      }
      Values b;
      fetch(instruction, b);
      if (instruction.swapped)
        apply_binary(instruction, a, b, a);
      else
        apply_binary(instruction, a, a, b);
    }
  }

  __device__ __forceinline__ void fetch(gm_instruction instruction,
                                        Values &to) const {
    const unsigned number = instruction.number;
    if (instruction.source == from_plain_load && valid >= int(count)) {
      const int32_t pitch = int32_t(pitch_of(number));
      const REAL *element =
          cell<const REAL *>(number) + ptrdiff_t(pitch) * int32_t(passed);
      const int32_t apart = pitch * int32_t(step);
      unrolled<count>(
          [&](unsigned k) { to[k] = __ldg(element + ptrdiff_t(apart) * k); });
    } else if (instruction.source == from_steady_load ||
               instruction.source == GM_FROM_CONSTANT) {
      const REAL value = instruction.source == from_steady_load
                             ? cell<REAL>(number)
                             : REAL(program.constant[number]);
      unrolled<count>([&](unsigned k) { to[k] = value; });
    } else if (instruction.source == GM_FROM_SLOT) {
      const Slot held = slot(number);
      unrolled<count>([&](unsigned k) { to[k] = held.value[k]; });
    } else {
      load<false>(number, to);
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
  char *record;
  uint32_t step, own_rows;
  uint32_t passed = 0; // rows, before this round
  int valid = 0;       // own rows from this round on.  The rest hold rubbish

  __device__ Slot &slot(unsigned number) const {
    return reinterpret_cast<Slot *>(record)[number];
  }
  template <class T> __device__ T &cell(unsigned number) const {
    return *reinterpret_cast<T *>(record + program.cells_start +
                                  number * cell_bytes);
  }
  __device__ ptrdiff_t pitch_of(unsigned number) const {
    return program.load[number].step[program.row_dim];
  }

  // Of a slice or a page, whose number counts through these dimensions.
  __device__ __forceinline__ ptrdiff_t offset_along(const gm_load &load,
                                                    uint32_t dim, uint32_t end,
                                                    size_t number) const {
    ptrdiff_t offset = 0;
#pragma unroll 1
    for (; dim + 1 < end; number /= program.extent[dim++])
      offset += ptrdiff_t(number % program.extent[dim]) * load.step[dim];
    return dim < end ? offset + ptrdiff_t(number) * load.step[dim] : 0;
  }

  __device__ __forceinline__ void fill_cell(unsigned number, Part part,
                                            uint32_t first) const {
    const gm_load &load = program.load[number];
    const gm_box &box = program.box;
    const ptrdiff_t offset =
        offset_along(load, 0, program.row_dim, box.slice + part.slice) +
        ptrdiff_t(box.row + part.row + first) * pitch_of(number) +
        offset_along(load, program.row_dim + 1, program.rank,
                     box.page + part.page);
    with_class(load.type, [&](auto stored) {
      const auto *element =
          static_cast<const decltype(stored) *>(load.data) + offset;
      if (program.steady_loads >> number & 1)
        cell<REAL>(number) = own_rows > 0 ? REAL(__ldg(element)) : 0;
      else
        cell<const void *>(number) = element;
    });
  }

  template <bool indexed>
  __device__ __forceinline__ void load(unsigned number, Values &to) const {
    with_class(program.load[number].type, [&](auto stored) {
      const auto *element =
          cell<const decltype(stored) *>(number) + pitch_of(number) * passed;
      const ptrdiff_t apart = pitch_of(number) * step;
      unrolled<count>([&](unsigned k) {
        const ptrdiff_t further = indexed ? ptrdiff_t(to[k]) : 0;
        to[k] = REAL(has(k) ? __ldg(element + further) : decltype(stored){1});
        element += apart;
      });
    });
  }

  __device__ __forceinline__ void check(const Values &faults) const {
    REAL found = 0;
    unrolled<count>([&](unsigned k) {
      found = has(k) && faults[k] != 0 ? faults[k] : found;
    });
    if (found != 0)
      *program.fault = uint32_t(found);
  }

  __device__ __forceinline__ static void
  apply_library(gm_instruction instruction, Values &to, const Values &a,
                const Values &b) {
    if (sizeof(REAL) == sizeof(float) || instruction.single)
      unrolled<count>([&](unsigned k) {
        to[k] = call_library<float>(instruction.code, a[k], b[k]);
      });
    else
      unrolled<count>([&](unsigned k) {
        to[k] = call_library<double>(instruction.code, a[k], b[k]);
      });
  }

  // No case both multiplies and adds, so the compiler has nothing to fuse.
#define GM_CASE(name, value)                                                   \
  case GM_DO_##name:                                                           \
    return unrolled<count>([&](unsigned k) {                                   \
      [[maybe_unused]] const REAL a = left[k], b = right[k];                   \
      to[k] = REAL(value);                                                     \
    });

  __device__ __forceinline__ void apply_unary(gm_instruction instruction,
                                              Values &to) const {
    const Values &left = to, &right = to;
    // The two most wanted are spared a call for each element.
    if (count > 1 && instruction.single == (sizeof(REAL) == sizeof(float)))
      switch (instruction.code) {
        GM_CASE(LOG, log(a))
        GM_CASE(EXP, exp(a))
      }
    switch (instruction.code) {
      GM_FOR_EACH_UNARY(GM_CASE)
    case GM_DO_SAVE: {
      Slot held;
      unrolled<count>([&](unsigned k) { held.value[k] = to[k]; });
      slot(instruction.number) = held;
      return;
    }
    case GM_DO_CHECK:
      return check(to);
    case GM_DO_LOAD_AT:
      if constexpr (sizeof(REAL) == sizeof(double))
        load<true>(instruction.number, to);
      return;
    default:
      return apply_library(instruction, to, left, right);
    }
  }

  __device__ __forceinline__ static void
  apply_binary(gm_instruction instruction, Values &to, const Values &left,
               const Values &right) {
    switch (instruction.code) {
      GM_FOR_EACH_BINARY(GM_CASE)
    default:
      return apply_library(instruction, to, left, right);
    }
  }
#undef GM_CASE
};

} // namespace gm
