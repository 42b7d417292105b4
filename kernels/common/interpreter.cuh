// The interpreter of ops/program.h.  A thread holds several rows of one slice
// in its registers.  The program is a kernel argument, so a whole warp reads
// each instruction at once from constant memory, and never diverges on it.

#pragma once

#include "kernels/common/launch.cuh"
#include "ops/program.h"

namespace gm {

// One copy serves every row, as these are long and seldom the bulk of the work.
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

// What is indexed at run time cannot be in registers, so it is kept apart.
template <class REAL, unsigned count> struct InterpreterMemory {
  ptrdiff_t start[GM_MAX_LOADS]; // of the slice, in each load's elements
  REAL slot[GM_MAX_SLOTS][count];

  __device__ __forceinline__ InterpreterMemory(const gm_program &program,
                                               size_t slice, size_t first_row,
                                               size_t page) {
    size_t at[GM_MAX_RANK];
    gm_locate(&program, slice, page, at);
#pragma unroll 1
    for (uint32_t k = 0; k < program.loads; k++)
      start[k] = gm_load_offset(&program.load[k], at) +
                 ptrdiff_t(first_row) * program.load[k].step[program.row_dim];
  }
};

template <class REAL, unsigned count> struct Interpreter {
  using Values = REAL[count];

  const gm_program &program;
  InterpreterMemory<REAL, count> &memory;
  // The rows are first, first + step, ...  Any past `last` repeat it.
  uint32_t first, step, last;

  __device__ __forceinline__ void run(uint32_t from, uint32_t end,
                                      Values &accumulator) const {
#pragma unroll 1
    for (uint32_t next = from; next < end; next++) {
      const gm_instruction instruction = program.instruction[next];
      if (instruction.code < GM_DO_TAKE) {
        apply_unary(instruction, accumulator);
        continue;
      }
      // Straight into the accumulator, so that the next loads need not wait for
      // these.
      if (instruction.code == GM_DO_TAKE) {
        fetch(instruction, accumulator);
        continue;
      }
      Values operand;
      fetch(instruction, operand);
      if (instruction.swapped)
        apply_binary(instruction, accumulator, operand, accumulator);
      else
        apply_binary(instruction, accumulator, accumulator, operand);
    }
  }

private:
  template <class Body>
  __device__ __forceinline__ static void for_each(Body body) {
#pragma unroll
    for (unsigned k = 0; k < count; k++)
      body(k);
  }

  template <class Stored, bool indexed>
  __device__ __forceinline__ void load_as(unsigned number, Values &to) const {
    const gm_load &load = program.load[number];
    const Stored *slice =
        static_cast<const Stored *>(load.data) + memory.start[number];
    const ptrdiff_t pitch = load.step[program.row_dim];
    if (!indexed && pitch == 0) {
      const REAL value = REAL(__ldg(slice));
      for_each([&](unsigned k) { to[k] = value; });
      return;
    }
    if (!indexed && first + (count - 1) * step <= last) {
      const Stored *element = slice + first * pitch;
      const ptrdiff_t apart = step * pitch;
      for_each([&](unsigned k) {
        to[k] = REAL(__ldg(element));
        element += apart;
      });
      return;
    }
    for_each([&](unsigned k) {
      const ptrdiff_t further = indexed ? ptrdiff_t(to[k]) : 0;
      to[k] =
          REAL(__ldg(slice + min(first + k * step, last) * pitch + further));
    });
  }

  template <bool indexed>
  __device__ __forceinline__ void load(unsigned number, Values &to) const {
    // The usual class skips the table of jumps.
    if (program.load[number].type ==
        (sizeof(REAL) == sizeof(float) ? GM_SINGLE : GM_DOUBLE))
      return load_as<REAL, indexed>(number, to);
    switch (program.load[number].type) {
#define GM_CASE(name, type)                                                    \
  case name:                                                                   \
    return load_as<type, indexed>(number, to);
      GM_FOR_EACH_STORED_CLASS(GM_CASE)
#undef GM_CASE
    default:
      __builtin_unreachable();
    }
  }

  __device__ __forceinline__ void fetch(gm_instruction instruction,
                                        Values &to) const {
    if (instruction.source == GM_FROM_LOAD) {
      load<false>(instruction.number, to);
    } else if (instruction.source == GM_FROM_SLOT) {
      for_each([&](unsigned k) { to[k] = memory.slot[instruction.number][k]; });
    } else {
      const REAL value = REAL(program.constant[instruction.number]);
      for_each([&](unsigned k) { to[k] = value; });
    }
  }

  __device__ __forceinline__ static void
  apply_library(gm_instruction instruction, Values &to, const Values &left,
                const Values &right) {
    for_each([&](unsigned k) {
      to[k] = sizeof(REAL) == sizeof(float) || instruction.single
                  ? call_library<float>(instruction.code, left[k], right[k])
                  : call_library<double>(instruction.code, left[k], right[k]);
    });
  }

  // No case both multiplies and adds, so the compiler has nothing to fuse.
#define GM_CASE(name, value)                                                   \
  case GM_DO_##name:                                                           \
    return for_each([&](unsigned k) {                                          \
      [[maybe_unused]] const REAL a = left[k], b = right[k];                   \
      to[k] = REAL(value);                                                     \
    });

  __device__ __forceinline__ void apply_unary(gm_instruction instruction,
                                              Values &to) const {
    const Values &left = to, &right = to;
    if (instruction.single == (sizeof(REAL) == sizeof(float)))
      switch (instruction.code) {
        GM_CASE(LOG, log(a))
        GM_CASE(EXP, exp(a))
      }
    switch (instruction.code) {
      GM_FOR_EACH_UNARY(GM_CASE)
    case GM_DO_SAVE:
      return for_each(
          [&](unsigned k) { memory.slot[instruction.number][k] = to[k]; });
    case GM_DO_CHECK:
      return for_each([&](unsigned k) {
        if (to[k] != 0)
          *program.fault = uint32_t(to[k]);
      });
    case GM_DO_LOAD_AT:
      if constexpr (sizeof(REAL) == sizeof(double))
        load<true>(instruction.number, to);
      return;
    default:
      return apply_library(instruction, to, to, to);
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
