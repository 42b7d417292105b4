// Maps threads to the elements of an expression, for the kernels that run the
// interpreter.  An expression's arrays differ in alignment and may be
// broadcast, so each load reads a single element.
//
// A block is a 3-D box of threads in the order of memory: across the slices,
// then down the rows, then over units.  A part is a range of rows, and a unit
// is one part of one page.  Units are numbered with the page varying fastest,
// so that concurrent blocks read the same rows of a broadcast column and find
// them in the L1 cache.

#pragma once

#include "kernels/common/launch.cuh"

namespace gm {

// Divides numbers below 2^31 by multiplying, which takes a fifth of the time of
// a division.
class Divisor {
public:
  Divisor(size_t divisor) : value(uint32_t(divisor)) {
    while (size_t{1} << shift < divisor)
      shift++;
    factor = uint32_t((uint64_t{1} << (32 + shift)) / divisor + 1);
  }
  __host__ __device__ operator uint32_t() const { return value; }
  __device__ uint32_t quotient(uint32_t x) const {
    return (__umulhi(x, factor) + x) >> shift;
  }
  // Returns the remainder, and leaves the quotient in `x`.
  __device__ uint32_t split(uint32_t &x) const {
    const uint32_t whole = x;
    x = quotient(x);
    return whole - x * value;
  }

private:
  uint32_t value, factor, shift = 0; // bit 32 of the factor is an implicit 1
};

struct Box {
  uint32_t slices, rows, units;

  // The box for an interpreter of Width W, aiming at `rounds` rounds for each
  // thread.  In one round a thread computes W::count rows.
  template <class W>
  static Box choose(gm_shape shape, size_t rounds,
                    size_t slices_wanted = tuning::box_slices) {
    const size_t narrowest = gm_min(shape.inner, slices_wanted);
    // Neighbouring threads should read whole 32-byte sectors, even if that
    // leaves each thread fewer rounds.
    const size_t min_rows =
        gm_min(gm_ceil_div(sector_bytes, narrowest * sizeof(typename W::Real)),
               shape.axis / W::count);
    const size_t wanted = gm_max(shape.axis / (W::count * rounds), min_rows);
    const uint32_t rows =
        uint32_t(gm_min(Team::at_most(gm_min(wanted, tuning::box_rows)).size(),
                        block_threads / narrowest));
    const uint32_t slices = uint32_t(gm_min(block_threads / rows, shape.inner));
    return {slices, rows, block_threads / (slices * rows)};
  }
};

// The rows that one thread computes.  They lie in one part of one slice, which
// the thread shares with the threads above and below it in the box.
struct Place {
  uint32_t slice, page, part;
  uint32_t part_start, part_rows; // 0 rows for a thread outside the array
  // The thread takes `own_rows` rows of the part, Box::rows apart, from
  // `first`.
  uint32_t first, own_rows;
};

// The grid of boxes that covers a whole array.
struct Boxes {
  Divisor slices, rows, per_page, outer;
  uint32_t units, inner, axis, part_length, parts;

  Boxes(Box box, gm_shape shape, size_t rows_in_part)
      : slices(box.slices), rows(box.rows),
        per_page(gm_ceil_div(shape.inner, box.slices)), outer(shape.outer),
        units(box.units), inner(uint32_t(shape.inner)),
        axis(uint32_t(shape.axis)), part_length(uint32_t(rows_in_part)),
        parts(uint32_t(gm_ceil_div(shape.axis, rows_in_part))) {}

  size_t blocks() const {
    return per_page * gm_ceil_div(size_t{outer} * parts, units);
  }

  __device__ __forceinline__ Place own_place() const {
    uint32_t block = blockIdx.x, thread = threadIdx.x;
    // This makes a second call compute its result again, and not hold the
    // first.
    asm volatile("" : "+r"(block), "+r"(thread));
    Place own;
    own.slice = per_page.split(block) * slices + slices.split(thread);
    own.first = rows.split(thread);
    own.part = block * units + thread;
    const bool inside =
        thread < units && own.slice < inner && own.part < outer * parts;
    own.page = outer.split(own.part);
    own.part_start = own.part * part_length;
    own.part_rows = inside ? min(part_length, axis - own.part_start) : 0;
    own.own_rows = own.first < own.part_rows
                       ? rows.quotient(own.part_rows - own.first - 1) + 1
                       : 0;
    return own;
  }
};

} // namespace gm
