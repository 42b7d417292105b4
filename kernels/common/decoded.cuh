// Prepares a program on the host for interpreter.cuh: it specializes common
// instructions and lays out each thread's working memory.  It also chooses the
// interpreter's width, which is how many rows a thread computes at once.

#pragma once

#include <type_traits>

#include "ir/program.h"
#include "kernels/common/launch.cuh"

namespace gm {

// Special cases of GM_FROM_LOAD that the device has faster code for.
enum : uint8_t {
  from_invariant_load = GM_FROM_SLOT + 1, // the value is the same in every row
  from_term_load,  // the same, but it changes with the term of a fold
  from_plain_load, // no conversion, and a stride that fits in 32 bits
  from_buffer,     // a plain load that was copied ahead: see buffer_a_load
  from_buffer_last // the same, in the last instruction that reads it
};

// Opcodes for the commonest combinations of operation and operand.  Each is
// dispatched by one jump, rather than one for the operand and one for the
// operation.  An invariant operand is a constant or a loop-invariant load.
enum : uint8_t {
  take_plain = GM_OPCODES,
  add_invariant,
  subtract_invariant,
  subtract_from_invariant,
  multiply_invariant,
  min_invariant,
  max_invariant,
  add_slot,
  pair_fold // starts the body of a PairFold, and otherwise acts as GM_DO_TAKE
};

inline bool is_invariant(uint8_t source) {
  return source == from_invariant_load || source == from_term_load ||
         source == GM_FROM_CONSTANT;
}

inline uint8_t specialized_code(gm_instruction instruction) {
  const uint8_t code = instruction.code, source = instruction.source;
  if (code == GM_DO_TAKE && source == from_plain_load)
    return take_plain;
  if (code == GM_DO_ADD && source == GM_FROM_SLOT)
    return add_slot;
  if (!is_invariant(source))
    return code;
  if (instruction.swapped)
    return code == GM_DO_SUBTRACT ? uint8_t{subtract_from_invariant} : code;
  switch (code) {
  case GM_DO_ADD:
    return add_invariant;
  case GM_DO_SUBTRACT:
    return subtract_invariant;
  case GM_DO_MULTIPLY:
    return multiply_invariant;
  case GM_DO_MIN:
    return min_invariant;
  case GM_DO_MAX:
    return max_invariant;
  default:
    return code;
  }
}

// A sum over a simple function of two arrays, as in a distance or a matrix
// product.  It runs as one loop, with no dispatch for each term.  None of the
// functions changes if the arrays are swapped.
struct PairFold {
  enum Function : uint8_t { none, product, abs_difference, square_difference };
  Function function;
  uint8_t plain, other; // the loads
  uint8_t end;          // the instruction that ends the body
};

// Data that is indexed at run time cannot be kept in registers.  So each thread
// has a record in shared memory, which holds the program's slots and then one
// cell for each load.  A cell holds the address of the thread's first row.  For
// a loop-invariant load it holds the value instead, and for an iota the
// position of that row.
constexpr size_t cell_bytes = 8;

struct Decoded : gm_program {
  gm_box box;
  uint32_t invariant_loads; // a bit for each load
  uint32_t buffered_load;   // GM_MAX_LOADS if there is none
  bool is_flat;             // see `flatten`
  uint32_t cells_start, record_bytes;
  // For each plain load, the elements between a thread's rows.  Otherwise 0.
  int32_t plain_stride[GM_MAX_LOADS];
  PairFold pair[GM_MAX_FOLDS];

  // Decodes `program` for threads that each take every `row_stride`th row.
  template <class W>
  static Decoded of(const gm_program &program, gm_box box,
                    uint32_t row_stride) {
    constexpr size_t slot_bytes = W::count * sizeof(typename W::Real);
    Decoded decoded{program,
                    box,
                    0,
                    GM_MAX_LOADS,
                    false,
                    uint32_t(program.slots * slot_bytes),
                    record_bytes_of(program, slot_bytes),
                    {},
                    {}};
    const gm_class own = program.in_single ? GM_SINGLE : GM_DOUBLE;
    for (uint32_t k = 0; k < program.loads; k++) {
      const gm_load &load = program.load[k];
      const ptrdiff_t pitch = load.stride[program.row_dim];
      decoded.invariant_loads |=
          uint32_t{pitch == 0 && !load.indexed && load.term_stride == 0} << k;
      if (load.type == own && std::abs(pitch) <= INT32_MAX / row_stride)
        decoded.plain_stride[k] = int32_t(pitch * row_stride);
    }
    for (uint32_t k = 0; k < program.end[program.components - 1]; k++) {
      gm_instruction &instruction = decoded.instruction[k];
      if (instruction.source == GM_FROM_LOAD) {
        const gm_load &load = program.load[instruction.number];
        if (decoded.invariant_loads >> instruction.number & 1)
          instruction.source = from_invariant_load;
        else if (decoded.plain_stride[instruction.number] != 0)
          instruction.source = from_plain_load;
        else if (load.type == own && load.stride[program.row_dim] == 0)
          instruction.source = from_term_load;
      }
      instruction.code = specialized_code(instruction);
    }
    for (uint32_t k = 0; k < program.folds; k++)
      decoded.find_pair(k, program.instruction + program.fold[k].start);
    if (program.row_dim <= 1 && program.rank <= program.row_dim + 2)
      decoded.flatten();
    return decoded;
  }

  // Gives every load one stride for each of slices, rows and pages, and starts
  // it at the box.  A thread then finds its first row with three products.
  void flatten() {
    for (gm_load *of = load; of < load + loads; of++) {
      const ptrdiff_t strides[GM_AXES] = {
          row_dim > 0 ? of->stride[0] : 0, of->stride[row_dim],
          row_dim + 1 < rank ? of->stride[row_dim + 1] : 0};
      std::copy_n(strides, GM_AXES, of->stride);
      of->offset += ptrdiff_t(box.slice) * strides[GM_SLICES] +
                    ptrdiff_t(box.row) * strides[GM_ROWS] +
                    ptrdiff_t(box.page) * strides[GM_PAGES];
    }
    row_dim = GM_ROWS;
    is_flat = true;
  }

  // Whether a plain load reads each of its elements only once, and so finds
  // none in a cache.
  bool is_streamed(const gm_load &of) const {
    bool repeats = false;
    for (uint32_t dim = 0; dim < rank; dim++)
      repeats |= extent[dim] > 1 && of.stride[dim] == 0;
    return !repeats;
  }

  // An instruction waits for its operand, so the memory is idle while a thread
  // computes.  To keep it busy, the first streamed load is copied one round
  // ahead into a buffer in shared memory.  `program` is the one that was
  // decoded.  Returns false if it has no such load.
  bool buffer_a_load(const gm_program &program) {
    gm_instruction *last = nullptr;
    for (gm_instruction *at = instruction; at < instruction + end[0]; at++)
      if (at->source == from_plain_load &&
          (last ? at->number == last->number
                : is_streamed(program.load[at->number]))) {
        at->source = from_buffer;
        last = at;
      }
    if (!last)
      return false;
    last->source = from_buffer_last;
    buffered_load = last->number;
    return true;
  }

  // `body` is that of fold `number`, before it was specialized.
  void find_pair(uint32_t number, const gm_instruction *body) {
    const uint32_t start = fold[number].start;
    const auto is_direct = [&](uint32_t k) {
      return instruction[start + k].source == from_plain_load ||
             instruction[start + k].source == from_term_load;
    };
    if (body[0].code != GM_DO_TAKE || !is_direct(0) || !is_direct(1))
      return;
    const bool subtracts = body[1].code == GM_DO_SUBTRACT;
    const auto function = body[1].code == GM_DO_MULTIPLY ? PairFold::product
                          : subtracts && body[2].code == GM_DO_ABS
                              ? PairFold::abs_difference
                          : subtracts && body[2].code == GM_DO_SQUARE
                              ? PairFold::square_difference
                              : PairFold::none;
    const uint32_t last = 2 + subtracts;
    const bool swaps = plain_stride[body[0].number] == 0;
    if (function == PairFold::none || body[last].code != GM_DO_SUM ||
        body[last].single != in_single || plain_stride[body[swaps].number] == 0)
      return;
    pair[number] = {function, body[swaps].number, body[!swaps].number,
                    uint8_t(start + last)};
    instruction[start].code = pair_fold;
  }

  // A record is an odd multiple of 16 bytes, so that neighbouring threads use
  // different banks.
  static uint32_t record_bytes_of(const gm_program &program,
                                  size_t slot_bytes) {
    const size_t bytes =
        program.slots * slot_bytes + program.loads * cell_bytes;
    return uint32_t((gm_ceil_div(bytes, sizeof(uint4)) | 1) * sizeof(uint4));
  }
};

// A wide interpreter spreads the cost of dispatching an instruction over more
// elements, but it needs long slices and more shared memory for its slots.  A
// fold's totals take as many registers as the accumulator, so programs with
// folds have an interpreter of their own, of medium width.
template <class Real_, bool wide_, bool folds_ = false> struct Width {
  using Real = Real_;
  static constexpr bool wide = wide_, folds = folds_;
  static constexpr unsigned count =
      (wide    ? tuning::wide_accumulator_bytes
       : folds ? tuning::fold_accumulator_bytes
               : tuning::narrow_accumulator_bytes) /
      sizeof(Real);

  // A record larger than this is kept in local memory.
  static constexpr size_t max_shared_record =
      wide    ? SIZE_MAX
      : folds ? tuning::fold_shared_record
              : tuning::narrow_shared_record;

  static size_t shared_bytes(const Decoded &program) {
    return program.record_bytes <= max_shared_record
               ? size_t{program.record_bytes} * block_threads
               : 0;
  }
};

inline bool suits_wide(const gm_program &program, size_t axis) {
  const size_t real_bytes = program.in_single ? sizeof(float) : sizeof(double);
  const size_t block_bytes =
      Decoded::record_bytes_of(program, tuning::wide_accumulator_bytes) *
          block_threads +
      tuning::wide_other_shared_bytes;
  return axis * real_bytes >= tuning::wide_min_slice_bytes &&
         block_bytes <=
             gm_min(max_shared_bytes(), tuning::wide_max_shared_bytes);
}

constexpr size_t buffer_bytes = tuning::wide_accumulator_bytes * block_threads;

// The devices with room for two such blocks are also those that copy to shared
// memory asynchronously, and whose memory is fast enough to need it.
inline bool has_room_for_buffer(size_t records_bytes) {
  return records_bytes + buffer_bytes + tuning::wide_other_shared_bytes <=
             tuning::buffered_block_bytes &&
         2 * tuning::buffered_block_bytes <= max_shared_bytes();
}

// Calls `body (Width {})` with the width that suits slices of `axis` rows.
template <class Body>
auto with_width(const gm_program &program, size_t axis, Body body) {
  if (program.folds > 0)
    return program.in_single ? body(Width<float, false, true>{})
                             : body(Width<double, false, true>{});
  if (suits_wide(program, axis))
    return program.in_single ? body(Width<float, true>{})
                             : body(Width<double, true>{});
  return program.in_single ? body(Width<float, false>{})
                           : body(Width<double, false>{});
}

} // namespace gm
