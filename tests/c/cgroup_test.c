/* Tests the reading of control groups, on files that imitate Linux's. */

#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/cgroup.h"
#include "harness.h"

typedef struct {
  const char *path, *text;
} file;

static void write_under(const char *root, file f) {
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "%s/%s", root, f.path);
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
  FILE *stream = fopen(path, "w");
  if (!stream || fputs(f.text, stream) < 0 || fclose(stream) != 0)
    abort();
}

static int remove_entry(const char *path, const struct stat *status, int kind,
                        struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

/* The list ends with a null path. */
static bool gives(const file *files, gm_cgroup_limits expected) {
  char root[] = "/tmp/gpuminmax-XXXXXX";
  if (!mkdtemp(root))
    return false;
  for (; files->path; files++)
    write_under(root, *files);
  const gm_cgroup_limits read = gm_read_cgroup_limits(root);
  nftw(root, remove_entry, 8, FTW_DEPTH);
  return read.processors == expected.processors &&
         read.memory_bytes == expected.memory_bytes &&
         read.swap_bytes == expected.swap_bytes;
}

static bool the_tightest_limit_of_any_ancestor_counts(void) {
  EXPECT(
      gives((file[]){{"proc/self/cgroup", "0::/slurm/job:7/step\n"},
                     {"sys/fs/cgroup/slurm/job:7/step/cpu.max", "max 100000\n"},
                     {"sys/fs/cgroup/slurm/job:7/memory.max", "4294967296\n"},
                     {"sys/fs/cgroup/slurm/job:7/memory.swap.max", "0\n"},
                     {"sys/fs/cgroup/slurm/job:7/cpu.max", "125000 50000\n"},
                     {"sys/fs/cgroup/slurm/cpu.max", "800000 100000\n"},
                     {"sys/fs/cgroup/slurm/memory.max", "max\n"},
                     {0}},
            (gm_cgroup_limits){2.5, 0x1p32, 0}));
  return true;
}

static bool a_container_may_mount_its_group_at_the_top(void) {
  EXPECT(gives((file[]){{"proc/self/cgroup", "0::/\n"},
                        {"sys/fs/cgroup/cpu.max", "200000 100000\n"},
                        {0}},
               (gm_cgroup_limits){2, INFINITY, INFINITY}));
  EXPECT(gives(
      (file[]){
          {"proc/self/cgroup", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n"},
          {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
          {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
          {"sys/fs/cgroup/memory/memory.limit_in_bytes",
           "9223372036854771712\n"},
          {"sys/fs/cgroup/memory/memory.memsw.limit_in_bytes",
           "9223372036854771712\n"},
          {"sys/fs/cgroup/memory/docker/memory.limit_in_bytes", "4096\n"},
          {"sys/fs/cgroup/memory/docker/memory.memsw.limit_in_bytes",
           "12288\n"},
          {0}},
      (gm_cgroup_limits){0.5, 4096, 8192}));
  return true;
}

static bool anything_else_is_no_limit(void) {
  const gm_cgroup_limits none = {INFINITY, INFINITY, INFINITY};
  EXPECT(gives((file[]){{0}}, none));
  EXPECT(gives((file[]){{"proc/self/cgroup", "\nnonsense\n1:cpu:/\n0::/"},
                        {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                        {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"},
                        {"sys/fs/cgroup/cpu.max", "200000\n"},
                        {"sys/fs/cgroup/memory.max", ""},
                        {"sys/fs/cgroup/memory.swap.max", "4G\n"},
                        {0}},
               none));
  return true;
}

void test_cgroups(void) {
  HOLDS(the_tightest_limit_of_any_ancestor_counts, 1);
  HOLDS(a_container_may_mount_its_group_at_the_top, 1);
  HOLDS(anything_else_is_no_limit, 1);
}
