#include <stdlib.h>

#include "base/pages.h"
#include "base/system.h"
#include "cpu/cpu.h"

#define ENTRY(name) [GM_ROUTINE_##name] = gm_cpu_##name,
static gm_cpu_routine *const routines[] = {GM_FOR_EACH_ROUTINE(ENTRY)};

static bool needs_packed(gm_routine_number routine, bool outputs) {
  (void)outputs;
  return routine == GM_ROUTINE_filter;
}

static bool runs_program(const gm_task *task) {
  const gm_routine_number routine = task->operation->routine;
  return routine == GM_ROUTINE_evaluate || routine == GM_ROUTINE_reduce ||
         routine == GM_ROUTINE_accumulate;
}

static size_t workspace_bytes(const gm_tile *tile) {
  gm_arena counted = {0};
  routines[tile->task->operation->routine](tile, &counted);
  return counted.used;
}

static gm_status borrow(unsigned device, size_t bytes, size_t limit,
                        gm_workspace *workspace) {
  (void)device, (void)limit;
  GM_TRY(gm_allocate_on_host(bytes, &workspace->memory));
  gm_ask_for_huge_pages(workspace->memory, bytes);
  return GM_OK;
}

static void return_workspace(gm_workspace workspace) {
  free(workspace.memory);
}

static gm_status run(const gm_tile *tile, void *workspace) {
  routines[tile->task->operation->routine](tile,
                                           &(gm_arena){.start = workspace});
  return GM_OK;
}

static gm_status copy(const gm_view *to, const gm_view *from, size_t threads) {
  (void)threads;
  for (size_t number = 0; number < gm_plane_count(to); number++) {
    const gm_view planes[] = {gm_plane(to, number), gm_plane(from, number)};
    gm_copy_plane_on_host(&planes[0], &planes[1]);
  }
  return GM_OK;
}

const gm_backend gm_cpu_backend = {.needs_packed = needs_packed,
                                   .runs_program = runs_program,
                                   .workspace_bytes = workspace_bytes,
                                   .borrow = borrow,
                                   .return_workspace = return_workspace,
                                   .run = run,
                                   .copy = copy};
