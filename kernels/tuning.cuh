// Every tuned value, measured with `make bench` on an H100 80GB HBM3.

#pragma once

#include <cstddef>

namespace gm::tuning {

constexpr unsigned block_threads = 256;
constexpr unsigned packs_in_flight = 4;
constexpr unsigned resident_blocks = 4;

constexpr size_t page_tile_bytes = 24576;
constexpr size_t short_column_bytes = 512;
constexpr size_t short_whole_column_bytes = 64;
constexpr size_t page_rows_per_lane = 8;

constexpr size_t column_packs_per_lane = 8;
constexpr size_t column_part_bytes = 131072;

constexpr size_t window_min_bytes = 256;
constexpr size_t window_steps = 16;
constexpr size_t window_part_bytes = 524288;

constexpr size_t min_part_bytes = 65536;
constexpr size_t min_blocks = 2048;

} // namespace gm::tuning
