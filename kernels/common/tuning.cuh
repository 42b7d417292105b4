// Every tuned value of the kernels, with the measurements behind it.  They were
// measured on an H100 or an H200 with 1 GiB of input.  A speed given as a
// percentage is a share of the peak read bandwidth, in the benchmark case that
// is affected most.
//
// A pack is one 16-byte load, and a part is a range of a slice's rows.  The
// file named above each group of values explains its other terms.

#pragma once

#include <algorithm>
#include <cstddef>

namespace gm::tuning {

// Blocks of 128 threads make panels narrower, and reach only 73% on a matrix of
// 1001 rows reduced along dimension 2.
constexpr unsigned log2_block_threads = 8;
constexpr unsigned block_threads = 1 << log2_block_threads;

// The lowest compute capability in this build, times 100.
constexpr int oldest_arch = std::min({__CUDA_ARCH_LIST__});

// Before compute capability 7.0 a block has 48 KiB of shared memory, and since
// then at least 64 KiB.
constexpr bool has_large_shared = oldest_arch >= 700;

// Packs that a thread has in flight at once.  8 gain nothing.
constexpr unsigned packs_in_flight = 4;

// Blocks per multiprocessor, which leaves a thread 64 registers.  With 6 blocks
// the compiler saves registers by delaying loads, and uint8 falls from 87% to
// 71%.
constexpr unsigned resident_blocks = 4;

// The same for reduce/bounds.cuh.  With 4 blocks instead of 3, columns of
// singles lose 3%, but panels of 4- and 8-byte real elements gain 5%.  One-byte
// elements lose 5% with 3 blocks instead of 2.
constexpr unsigned bounds_resident_blocks = 3;
constexpr unsigned panel_bounds_resident_blocks = 4;
constexpr unsigned byte_bounds_resident_blocks = 2;

// Shared memory per block for strided slices in reduce/pages.cu, and for
// reduce/strips.cu and table/table.cu.  The speed of strips varies by 1%
// between 16 and 32 KiB.
constexpr size_t shared_bytes = 24576;
constexpr size_t page_rows_per_lane = 8;

// Short columns in reduce/pages.cu.  34 KiB holds a column of 136 bytes for
// every thread: columns of 33 singles reach 95%, against 90% with 24 KiB.  With
// tiny columns a block mostly writes, and gains 2% from taking fewer columns.
// Below `tiniest_column_bytes` it gains 2% more from taking half as many.
constexpr size_t short_columns_shared_bytes = 34 << 10;
constexpr size_t tiny_column_bytes = 24;
constexpr size_t tiniest_column_bytes = 8;
constexpr size_t tiny_columns_shared_bytes = 12 << 10;

// The longest columns that go through shared memory.  With longer ones, threads
// are idle or banks conflict: columns of 127 uint8 reach 62%, and of 64 singles
// 44%.  The last limit is for columns that consist of whole packs.
constexpr size_t short_column_length = 120;
constexpr size_t short_column_bytes = 512;
constexpr size_t short_whole_column_bytes = 128;

// reduce/columns.cu.  A team larger than a warp needs a barrier, so it pays
// only with more packs for each thread.  Bounds are slower to merge, so they
// take twice the packs, in parts twice as long.  On columns of 128 uint16,
// teams of 2 reach 87% and teams of 4 reach 93%.
constexpr size_t warp_packs_per_lane = 8;
constexpr size_t block_packs_per_lane = 16;
constexpr size_t min_column_team = 4;
constexpr size_t min_packs_per_lane = 4;
constexpr size_t column_part_bytes = 131072;

// reduce/panels.cu.  Panels 128 bytes wide reach 81%, and 256 bytes wide 87%.
// With only one step for each thread they reach 40%, so slices with fewer than
// `panel_min_steps` go to reduce/strips.cu.
constexpr size_t panel_min_bytes = 256;
constexpr size_t panel_min_steps = 6;
constexpr size_t panel_steps = 16;
constexpr size_t panel_part_bytes = 524288;

// Panels of 8- and 16-bit elements.  The greater width takes 1001 slices of
// uint16 from 84% to 89%.  The minimum of rows takes slices of length 6 from
// 74% to 92%.
constexpr size_t narrow_panel_min_bytes = 512;
constexpr size_t narrow_panel_min_rows = 12;

// reduce/join.cu.  Reducing a vector takes 1 to 3% longer if the 16 and the 32
// are swapped.
template <size_t bytes>
constexpr unsigned join_loads_in_flight = bytes == 4 || bytes == 8 ? 32 : 16;
constexpr size_t join_parts_per_lane = 8;

// common/interpreter.cuh.  A thread's accumulator is this large so that one
// dispatch serves many elements.  Two blocks of the wide interpreter must fit
// in a multiprocessor's shared memory, each with its table of candidates.
constexpr size_t wide_accumulator_bytes = 128;
constexpr size_t narrow_accumulator_bytes = 32;
constexpr size_t fold_accumulator_bytes = 64;
constexpr unsigned divisions_at_once = 4;

// A buffered load takes 3 to 12% off a search of doubles, but adds 3% to one of
// singles, which is limited by the number of its load instructions.  Copies in
// flight occupy the L1 cache, so the shared memory must leave room for them: a
// second buffer adds up to 25%.
template <class W>
constexpr bool buffers_a_load = W::wide && sizeof(typename W::Real) == 8;
constexpr size_t buffered_block_bytes = 81 << 10;

// The largest record of a thread that is kept in shared memory.
constexpr size_t narrow_shared_record = 112;
constexpr size_t fold_shared_record = has_large_shared ? 176 : 112;

// A reduction by the wide interpreter in single precision fetches its operands
// in two halves.  That frees the registers for a third block, and saves 15%.
// In double precision, or when storing the elements, it costs 20%.
template <bool wide, class Real>
constexpr unsigned operand_shares = wide && sizeof(Real) == sizeof(float) ? 2
                                                                          : 1;
template <class W, bool bounds>
constexpr unsigned searching_blocks =
    !W::wide ? 4 - bounds - W::folds
    : bounds ? 2
             : 1 + operand_shares<W::wide, typename W::Real>;
template <class W>
constexpr unsigned storing_blocks = W::wide ? 2 : 4 - W::folds;
constexpr size_t wide_min_slice_bytes = 512;
constexpr size_t wide_other_shared_bytes = 11 << 10;
constexpr size_t wide_max_shared_bytes = 113 << 10;

// The interpreter's blocks: see common/box.cuh.
constexpr size_t box_slices = 128;
constexpr size_t box_rows = 32;
constexpr size_t search_rounds = 8;
constexpr size_t search_min_blocks = 256;
constexpr size_t program_part_bytes = 524288;
template <class W>
constexpr size_t evaluate_rounds = W::wide || W::folds ? 1 : 4;

// common/scanner.cuh and scan/running.cu, measured on 256 MiB of singles.
// `running_rounds` hardly matters from 1 to 16.
constexpr int scan_rows = 8;
constexpr size_t scan_wide_inner = 8;
constexpr size_t running_rounds = 4;
constexpr size_t running_min_blocks = 1024;

// Running minima of many slices side by side.  At 8192 slices teams of 4 take
// 15% longer, and at 8191 slices teams of 16 take 67% longer.  At 9 slices 2
// rounds take 7% longer, or 9% less if the data keeps falling.  128 blocks are
// too few to scan whole slices without a summary.
constexpr size_t wide_running_team = 8;
constexpr size_t wide_running_rounds = 4;
constexpr size_t wide_running_min_blocks = 256;

// Overlapping the warps of a running minimum takes 8191 slices from 44% to 75%.
constexpr size_t overlap_min_inner = 128;

// Skipping the parts in which a running minimum does not change takes a vector
// from 63% to 84%.  With fewer parts than slices it can halve the speed.
constexpr size_t skipping_parts_per_slice = 8;
constexpr size_t unchanged_rows = 16;

// scan/moving.cu.  With rows of 1 MiB, moving minima take 30% longer unless the
// blocks are reordered.
constexpr unsigned moving_wide_blocks = 128;
constexpr unsigned moving_parts_in_turn = 8;

// table/table.cu.  With 2048 blocks, a thousand tables of 150 one-byte elements
// take 50% longer.
constexpr size_t table_min_blocks = 512;

// Blocks per multiprocessor.  With 5 a moving minimum takes up to 15% longer.
// With 4 a running minimum spills registers, and falls from 89% to 86%.
template <class Key> constexpr unsigned moving_blocks = 16 / sizeof(Key);
template <class Key>
constexpr unsigned running_blocks = sizeof(Key) == 4 ? 3 : 16 / sizeof(Key);

// scan/long_columns.cu.  For a window of 3001, runs of 32 bytes or 3 blocks per
// multiprocessor lower the speed from 82% to 70%.  For a window of 101, 5
// blocks lower it from 89% to 82%.
constexpr size_t run_bytes = 64;
constexpr unsigned long_column_blocks = 4;

// common/summary.cu.  Contiguous parts are read in packs, which saves a quarter
// of the time.  Parts that are read row by row take 15% longer with 1 round,
// and 9% longer with 16.
constexpr size_t summary_rounds = 4;
constexpr size_t summary_min_rows = 32;
constexpr size_t summary_min_packs = 4;

// Summaries of many slices side by side.  With a team for each part instead of
// one thread, the running minimum of 9 slices takes 12% less time, but the top
// k of 8192 slices takes 9% more.
constexpr size_t wide_summary_team = 8;
constexpr size_t wide_summary_max_slices = 1024;

// top_k/tournament.cu.  In three benchmark cases at or near these limits,
// sorting takes 1.7 to 3 times as long as a tournament.
constexpr size_t tournament_direct_rows = 64;
constexpr size_t tournament_min_rounds = 32;
constexpr size_t tournament_slices_per_round = 16;
constexpr size_t tournament_max_rounds = 256;

// Radix selection, in top_k/selector.cu.  CUB sorts a list of fewer than
// `select_min_keys` in one launch.
constexpr size_t select_min_keys = 4096;
constexpr unsigned select_keys = 8;
constexpr size_t select_max_blocks = 512;

// Keys that each thread of top_k/shortlist.cu lists for a selection.  With 1,
// listing takes 40% longer.
constexpr unsigned listed_keys = 4;

// pairs/register_tile.cuh.  Two k-blocks fill the 48 KiB of shared memory that
// a kernel gets without opting in.
constexpr size_t k_block_bytes = 24576;

// pairs/product.cu.  It takes 5% longer with k-blocks of 8 layers, and also
// when unrolled by 4.
constexpr unsigned product_layers = 16;
constexpr int product_unrolling = 8;
constexpr size_t product_min_blocks = 128;
constexpr size_t product_min_part = 128;

// pairs/lower_bounds.cu.  If the points have few columns, a block takes several
// spans of points, to amortize its setup.
constexpr unsigned lower_bounds_blocks = 2;
constexpr int lower_bounds_unrolling = 4;
constexpr size_t lower_bounds_block_layers = 64;

// pairs/refine.cuh.  A warp gives up on approximate lower bounds once it has
// searched two parts for each neighbour, plus `extra_visits`, plus one in every
// `parts_per_extra_visit` parts.
constexpr unsigned extra_visits = 8;
constexpr unsigned parts_per_extra_visit = 128;
constexpr int lower_bounds_in_flight = 8;
// With 768 columns of singles, 8 in flight and 5 blocks take 1% longer in all.
template <class Real> constexpr unsigned columns_in_flight = 64 / sizeof(Real);
constexpr unsigned last_columns_in_flight = 4;
constexpr unsigned refine_blocks = 4;
constexpr size_t refine_max_blocks = 8192;
constexpr size_t refine_min_warps = 8192;
constexpr size_t refine_min_parts = 1024;
constexpr size_t refine_parts_per_term = 8;

// pairs/registers.cuh.  Doubles take 7% longer with 4 queries for each thread.
constexpr unsigned held_queries = 2;
constexpr unsigned points_at_once = 8;
constexpr size_t registers_min_blocks = 2048;
constexpr size_t registers_min_parts = 16;

// pairs/nearest.cu stores all the distances for up to this many queries, since
// so few would leave most of a register tile empty.
constexpr size_t stored_queries = 16;
constexpr unsigned stored_queries_at_once = 8;

// groups/groups.cu.  With 5 blocks the kernel spills registers, and takes 3%
// less time for 16 groups but 11% more for 10^7.  With 8 elements it takes at
// least 4% more.
constexpr unsigned group_elements = 4;
template <class Key> constexpr unsigned group_blocks = sizeof(Key) <= 8 ? 4 : 3;
// A warp looks for runs if this many lanes have an element that may win, and
// this many share a group with the next lane.
constexpr int group_min_contenders = 12;
constexpr int group_min_equal_labels = 12;
constexpr size_t early_members = 16;
constexpr size_t parts_per_early_part = 64;
constexpr unsigned group_first_blocks = 8;
constexpr unsigned group_priming_growth = 16;
constexpr unsigned group_priming_blocks = 128;

// filter/filter.cu.
template <class Key> constexpr unsigned tap_rows = sizeof(Key) == 4 ? 16 : 8;
template <class Key> constexpr unsigned tap_blocks = sizeof(Key) <= 8 ? 3 : 2;
constexpr size_t max_slide = 5;

// filter/patch.cuh.
constexpr size_t patch_max_window = 256;

// filter/sweeps.cu, measured on 8192 x 8192 singles.  A box of 15 takes 12%
// longer with 64 lines of outputs, and a box of 31 takes 15% longer with 8
// windows at once.  Taps are faster for a box of 3, and separate sweeps from a
// box of about 80.
constexpr unsigned sweep_outputs_x = 64;
template <class Key> constexpr unsigned sweep_outputs_y = 384 / sizeof(Key);
template <class Key> constexpr unsigned sweep_windows = 64 / sizeof(Key);
constexpr unsigned sweep_loads_in_flight = 16;
constexpr unsigned sweep_blocks = 4;
constexpr size_t sweep_min_area = 16;
constexpr double sweep_max_cells_per_output = 4.2;

// filter/masks.cu.  With 64 x 64 outputs a disk of 21 takes 3% less time, but a
// disk of 7 takes 14% more.  A disk of 3 is 15% faster without this kernel, and
// a disk of 5 is 36% slower.  The taps are a kernel argument, and those may
// take 4 KiB in all.
constexpr unsigned mask_outputs_x = 32;
template <class Key> constexpr unsigned mask_lines = 32 / sizeof(Key);
constexpr unsigned mask_loads_in_flight = 12;
constexpr unsigned mask_blocks = 4;
constexpr double mask_min_taps_per_cell = 6;
constexpr size_t mask_max_taps = 1024;

// accumulate/accumulate.cu.  More stages, or larger ones, gain a few percent on
// 4096 slices and lose up to 30% on 8192.  8192 strided slices of singles reach
// 67% in blocks 64 bytes wide, and 95% in blocks 128 bytes wide.  Columns of 8
// singles reach 65% through shared memory and 96% without, but columns of 30
// reach 79% and 61%.
constexpr unsigned accumulate_stages = 3;
constexpr size_t accumulate_stage_bytes = has_large_shared ? 16384 : 8192;
constexpr size_t accumulate_min_slices = 16;
constexpr size_t accumulate_min_bytes = 128;
constexpr size_t accumulate_min_blocks = 512;
constexpr unsigned accumulate_batch = 16;
constexpr size_t accumulate_short_bytes = 96;

// scatter/scatter.cu.
constexpr unsigned scatter_elements = 4;

// Smaller inputs get smaller parts, so that they still fill the device.
constexpr size_t min_blocks = 2048;
constexpr size_t min_part_bytes = 65536;

} // namespace gm::tuning
