#include "cuda/staging.h"

#include <string.h>

#include "base/threads.h"

enum {
  MAX_LANES = 16,
  SLOTS = 2,
  MAX_PIECE_BYTES = 1 << 21, /* 47 GB/s; half this gives 43, a quarter 30 */
  MIN_PIECE_BYTES = 1 << 17,
  PIECES_PER_LANE = 4, /* fewer leave the link idle while the first ones fill */
};

/* One thread's equipment, kept between calls because pinning is slow. */
typedef struct {
  cudaStream_t stream;
  cudaEvent_t crossed[SLOTS];
  char *pinned;
} copy_lane;

static copy_lane lanes[MAX_LANES];

typedef struct copy_job copy_job;

/* Moves one piece through a slot.  It may leave the crossing in flight. */
typedef void mover(const copy_job *, gm_fault *, cudaStream_t, char *pinned,
                   size_t first, size_t bytes);

struct copy_job {
  gm_runs source;
  char *target;
  mover *move;
  gm_drain *drain;
  int device;
  size_t piece_bytes;
  struct {
    gm_fault fault;
    size_t pieces;
  } progress[MAX_LANES];
};

static bool equip(gm_fault *fault, copy_lane *lane) {
  for (size_t slot = 0; slot < SLOTS; slot++)
    if (!lane->crossed[slot] &&
        !GM_CUDA(fault, cudaEventCreateWithFlags, &lane->crossed[slot],
                 cudaEventDisableTiming))
      return false;
  return (lane->stream || GM_CUDA(fault, cudaStreamCreateWithFlags,
                                  &lane->stream, cudaStreamNonBlocking)) &&
         (lane->pinned || GM_CUDA(fault, cudaMallocHost, (void **)&lane->pinned,
                                  (size_t)SLOTS * MAX_PIECE_BYTES));
}

/* Between a piece and where its bytes lie in the runs, from byte `first` on. */
static void exchange(gm_runs runs, size_t first, char *piece, size_t bytes,
                     bool into_runs) {
  char *run = (char *)runs.data + first / runs.bytes * runs.pitch;
  for (size_t within = first % runs.bytes; bytes > 0;
       within = 0, run += runs.pitch) {
    const size_t part = gm_least(bytes, runs.bytes - within);
    memcpy(into_runs ? run + within : piece, into_runs ? piece : run + within,
           part);
    piece += part;
    bytes -= part;
  }
}

static void send(const copy_job *job, gm_fault *fault, cudaStream_t stream,
                 char *pinned, size_t first, size_t bytes) {
  exchange(job->source, first, pinned, bytes, false);
  GM_CUDA(fault, cudaMemcpyAsync, job->target + first, pinned, bytes,
          cudaMemcpyHostToDevice, stream);
}

/* Writing the result is far slower than the link, so waiting costs little. */
static void fetch(const copy_job *job, gm_fault *fault, cudaStream_t stream,
                  char *pinned, size_t first, size_t bytes) {
  if (GM_CUDA(fault, cudaMemcpyAsync, pinned,
              (const char *)job->source.data + first, bytes,
              cudaMemcpyDeviceToHost, stream) &&
      GM_CUDA(fault, cudaStreamSynchronize, stream))
    job->drain(job->target, first, pinned, bytes);
}

static void move_piece(void *context, size_t piece, size_t worker) {
  copy_job *job = context;
  copy_lane *lane = &lanes[worker];
  gm_fault *fault = &job->progress[worker].fault;
  const size_t turn = job->progress[worker].pieces++;
  const size_t slot = turn % SLOTS;
  if (fault->error != cudaSuccess)
    return;
  if (turn == 0 &&
      !(GM_CUDA(fault, cudaSetDevice, job->device) && equip(fault, lane)))
    return;
  if (turn >= SLOTS &&
      !GM_CUDA(fault, cudaEventSynchronize, lane->crossed[slot]))
    return;

  const size_t total = job->source.count * job->source.bytes;
  const size_t first = piece * job->piece_bytes;
  job->move(job, fault, lane->stream, lane->pinned + slot * MAX_PIECE_BYTES,
            first, gm_least(job->piece_bytes, total - first));
  GM_CUDA(fault, cudaEventRecord, lane->crossed[slot], lane->stream);
}

static bool run(gm_fault *fault, copy_job *job, size_t threads) {
  if (!GM_CUDA(fault, cudaGetDevice, &job->device))
    return false;
  threads = gm_least(threads, MAX_LANES);
  const size_t total = job->source.count * job->source.bytes;
  job->piece_bytes = MAX_PIECE_BYTES;
  while (job->piece_bytes > MIN_PIECE_BYTES &&
         job->piece_bytes * PIECES_PER_LANE * threads > total)
    job->piece_bytes /= 2;

  gm_parallel_for(gm_ceil_div(total, job->piece_bytes), threads, move_piece,
                  job);

  for (size_t worker = 0; worker < threads; worker++) {
    const gm_fault own = job->progress[worker].fault;
    gm_check(fault, own.error, own.call);
    if (job->progress[worker].pieces > 0 && lanes[worker].stream)
      GM_CUDA(fault, cudaStreamSynchronize, lanes[worker].stream);
  }
  return fault->error == cudaSuccess;
}

bool gm_upload(gm_fault *fault, void *device, gm_runs host, size_t threads) {
  return run(fault, &(copy_job){.source = host, .target = device, .move = send},
             threads);
}

void gm_copy_piece(void *host, size_t first, const void *piece, size_t bytes) {
  memcpy((char *)host + first, piece, bytes);
}

void gm_spread_piece(void *host, size_t first, const void *piece,
                     size_t bytes) {
  exchange(*(const gm_runs *)host, first, (char *)piece, bytes, true);
}

bool gm_download(gm_fault *fault, void *host, const void *device, size_t bytes,
                 gm_drain *drain, size_t threads) {
  copy_job job = {.source = {device, 1, bytes, 0},
                  .target = host,
                  .move = fetch,
                  .drain = drain};
  return run(fault, &job, threads);
}

void gm_staging_free(gm_fault *fault) {
  for (copy_lane *lane = lanes; lane < lanes + MAX_LANES; lane++) {
    for (size_t slot = 0; slot < SLOTS; slot++)
      if (lane->crossed[slot])
        GM_CUDA(fault, cudaEventDestroy, lane->crossed[slot]);
    if (lane->stream)
      GM_CUDA(fault, cudaStreamDestroy, lane->stream);
    if (lane->pinned)
      GM_CUDA(fault, cudaFreeHost, lane->pinned);
  }
  memset(lanes, 0, sizeof lanes);
}
