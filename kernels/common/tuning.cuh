// Every tuned value.  They were measured on an H100 or an H200 with 1 GiB of
// input; percentages are of the read ceiling, in the cell that suffers most.

#pragma once

#include <cstddef>

namespace gm::tuning {

// 128 threads, and so narrower panels, give 73% at 1001 rows along dim 2.
constexpr unsigned log2_block_threads = 8;
constexpr unsigned block_threads = 1 << log2_block_threads;

// The oldest devices, of compute capability 7.5, hold 1024 threads to a
// multiprocessor.
constexpr unsigned blocks_up_to(unsigned wanted) {
#if __CUDA_ARCH__ == 750
  return wanted < 1024 / block_threads ? wanted : 1024 / block_threads;
#else
  return wanted;
#endif
}

// Loads of 16 bytes that a thread has out at once.  8 gain nothing.
constexpr unsigned packs_in_flight = 4;

// Blocks to a multiprocessor, which leaves a thread 64 registers.  With 6 the
// compiler saves some by putting loads off, and uint8 falls from 87% to 71%.
constexpr unsigned resident_blocks = 4;

// Bounds.  With 4, columns of singles lose 3%, but panels of 4- and 8-byte real
// elements gain 5%.  Bytes lose 5% with 3.
constexpr unsigned bounds_resident_blocks = 3;
constexpr unsigned panel_bounds_resident_blocks = 4;
constexpr unsigned byte_bounds_resident_blocks = 2;

// Strided pages, strips and tables.  From 16 to 32 KiB strips differ by 1%.
constexpr size_t shared_bytes = 24576;
constexpr size_t page_rows_per_lane = 8;

// Short columns.  This has room for a column of 136 bytes for every thread: 33
// singles give 95%, and 90% with 24 KiB.  With tiny columns a block mostly
// writes, and gains 2% from taking fewer.
constexpr size_t short_columns_shared_bytes = 34 << 10;
constexpr size_t tiny_column_bytes = 24;
constexpr size_t tiny_columns_shared_bytes = 12 << 10;

// The longest columns that go through shared memory.  Beyond them threads are
// idle or banks collide: 62% at 127 uint8, and 44% at 64 singles.
constexpr size_t short_column_length = 120;
constexpr size_t short_column_bytes = 512;
constexpr size_t short_whole_column_bytes = 128;

// Columns.  A team larger than a warp needs a barrier, so it must have more
// packs for each lane.  Bounds are slower to merge, and take twice the packs,
// in parts twice as long.  Teams of 2 give 87% at 128 uint16, and of 4 93%.
constexpr size_t warp_packs_per_lane = 8;
constexpr size_t block_packs_per_lane = 16;
constexpr size_t min_column_team = 4;
constexpr size_t min_packs_per_lane = 4;
constexpr size_t column_part_bytes = 131072;

// Panels.  Rows of 128 bytes give 81%, these 87%.  With one step a thread they
// give 40%, which is why there are strips.
constexpr size_t panel_min_bytes = 256;
constexpr size_t panel_min_steps = 6;
constexpr size_t panel_steps = 16;
constexpr size_t panel_part_bytes = 524288;

// For narrow elements.  The first takes 1001 slices of uint16 from 84% to 89%,
// and the second slices that are 6 long from 74% to 92%.
constexpr size_t narrow_panel_min_bytes = 512;
constexpr size_t narrow_panel_min_rows = 12;

// Joining parts.  A vector takes 1 to 3% longer with the other number of loads.
template <size_t bytes>
constexpr unsigned join_loads_in_flight = bytes == 4 || bytes == 8 ? 32 : 16;
constexpr size_t join_parts_per_lane = 8;

// The interpreter.  A thread holds this much, so that one dispatch serves many
// elements.  Two wide blocks must fit a multiprocessor's shared memory, each
// with its table of candidates.
constexpr size_t wide_accumulator_bytes = 128;
constexpr size_t narrow_accumulator_bytes = 32;
constexpr unsigned divisions_at_once = 4;

// A wide search in single takes its operands in halves, which leaves registers
// for a third block and saves 15%.  In double, or when storing, it costs 20%.
template <bool wide, class Real>
constexpr unsigned operand_shares = wide && sizeof(Real) == sizeof(float) ? 2
                                                                          : 1;
template <bool wide, class Real, bool bounds>
constexpr unsigned searching_blocks = !wide    ? 4 - bounds
                                      : bounds ? 2
                                               : 1 + operand_shares<wide, Real>;
template <bool wide> constexpr unsigned storing_blocks = wide ? 2 : 4;
constexpr size_t wide_min_slice_bytes = 512;
constexpr size_t wide_other_shared_bytes = 11 << 10;
constexpr size_t wide_max_shared_bytes = 113 << 10;

// Its boxes of threads.
constexpr size_t box_slices = 128;
constexpr size_t box_rows = 32;
constexpr size_t search_rounds = 8;
constexpr size_t program_part_bytes = 524288;
template <bool wide> constexpr size_t evaluate_rounds = wide ? 1 : 4;

// Scans, on 256 MiB of singles.  The rounds of a running part hardly matter
// from 1 to 16.
constexpr int scan_rows = 8;
constexpr size_t scan_wide_inner = 8;
constexpr size_t running_rounds = 4;
constexpr size_t running_min_blocks = 1024;

// Running minima of wide rows.  At 8192 slices teams of 4 take 15% longer, and
// at 8191 teams of 16 take 67% longer.  At 9 slices 2 rounds take 7% longer, or
// 9% less if the data keeps falling.  128 blocks are too few for one pass.
constexpr size_t wide_running_team = 8;
constexpr size_t wide_running_rounds = 4;
constexpr size_t wide_running_min_blocks = 256;

// Overlapping warps take 8191 slices from 44% to 75%.
constexpr size_t overlap_min_inner = 128;

// Skipping unchanged parts takes a vector from 63% to 84%.  With fewer parts
// than slices it can halve the speed.
constexpr size_t skipping_parts_per_slice = 8;
constexpr size_t unchanged_rows = 16;

// Moving minima across planes of 1 MiB take 30% longer in the plain order.
constexpr unsigned moving_wide_blocks = 128;
constexpr unsigned moving_parts_in_turn = 8;

// With 2048, a thousand tables of 150 bytes take half as long again.
constexpr size_t table_min_blocks = 512;

// With 5 blocks a moving minimum takes up to 15% longer.  With 4 a running one
// spills registers, and gives 86% for 89%.
template <class Key> constexpr unsigned moving_blocks = 16 / sizeof(Key);
template <class Key>
constexpr unsigned running_blocks = sizeof(Key) == 4 ? 3 : 16 / sizeof(Key);

// Long columns.  Runs of 32 bytes, or 3 blocks, give 70% for 82% at a window of
// 3001, and 5 blocks 82% for 89% at one of 101.
constexpr size_t run_bytes = 64;
constexpr unsigned long_column_blocks = 4;

// Summaries.  Contiguous parts are read in packs, which saves a quarter of the
// time.  Read by rows, they take 15% longer with 1 round, and 9% with 16.
constexpr size_t summary_rounds = 4;
constexpr size_t summary_min_rows = 32;
constexpr size_t summary_min_packs = 4;

// With teams, the running minimum of 9 slices takes 12% less time, and the top
// k of 8192 slices 9% more.
constexpr size_t wide_summary_team = 8;
constexpr size_t wide_summary_max_slices = 1024;

// Top-k.  In three cells at or near these limits, sorting takes 1.7 to 3
// times as long as a tournament.
constexpr size_t tournament_direct_rows = 64;
constexpr size_t tournament_min_rounds = 32;
constexpr size_t tournament_slices_per_round = 16;
constexpr size_t tournament_max_rounds = 256;

// Radix selection.  CUB sorts a shorter list in one launch.
constexpr size_t select_min_keys = 4096;
constexpr unsigned select_keys = 8;
constexpr size_t select_max_blocks = 512;

// Keys that a thread lists for a selection.  With 1, listing takes 40% longer.
constexpr unsigned listed_keys = 4;

// Searches over pairs.  Two k blocks are the most shared memory that a kernel
// gets without asking.
constexpr size_t k_block_bytes = 24576;

// The product.  K blocks of 8 layers take 5% longer, as does unrolling by 4.
constexpr unsigned product_layers = 16;
constexpr int product_unrolling = 8;
constexpr size_t product_min_blocks = 128;
constexpr size_t product_min_part = 128;

// Lower bounds.  A block with few columns takes several spans, to repay its
// start.
constexpr unsigned lower_bounds_blocks = 2;
constexpr int lower_bounds_unrolling = 4;
constexpr size_t lower_bounds_block_layers = 64;

// Refining.  A warp gives up on approximate lower bounds after two parts for
// each neighbour, and these.
constexpr unsigned spare_visits = 8;
constexpr unsigned parts_per_spare_visit = 128;
constexpr int lower_bounds_in_flight = 8;
constexpr unsigned columns_in_flight = 8;
constexpr unsigned last_columns_in_flight = 4;
template <class Real>
constexpr unsigned refine_blocks = sizeof(Real) == sizeof(float)
                                       ? blocks_up_to(5)
                                       : 4;
constexpr size_t refine_max_blocks = 8192;
constexpr size_t refine_min_warps = 8192;
constexpr size_t refine_min_parts = 1024;

// Queries in registers.  Doubles take 7% longer with 4 to a thread.
constexpr unsigned held_queries = 2;
constexpr unsigned points_at_once = 8;
constexpr size_t registers_min_blocks = 2048;
constexpr size_t registers_min_parts = 16;

// So few queries would leave most of a register tile empty.
constexpr size_t stored_queries = 16;
constexpr unsigned stored_queries_at_once = 8;

// Groups.
constexpr unsigned group_elements = 4;
template <class Key>
constexpr unsigned group_blocks = sizeof(Key) <= 8 ? blocks_up_to(5) : 3;
constexpr int group_min_alike = 12; // neighbours in a warp, to look for runs
constexpr size_t early_members = 16;
constexpr size_t parts_per_early_part = 64;
constexpr unsigned group_first_blocks = 8;
constexpr unsigned group_priming_growth = 16;
constexpr unsigned group_priming_blocks = 128;

// Taps.
template <class Key> constexpr unsigned tap_rows = sizeof(Key) == 4 ? 16 : 8;
template <class Key> constexpr unsigned tap_blocks = sizeof(Key) <= 8 ? 3 : 2;
constexpr size_t max_slide = 5;

// Smaller inputs get smaller parts, so that they still fill the device.
constexpr size_t min_blocks = 2048;
constexpr size_t min_part_bytes = 65536;

} // namespace gm::tuning
