#include "base/cgroup.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  const int length = snprintf(path, sizeof path, "%s/%s", folder, name);
  return length < PATH_MAX ? fopen(path, "re") : NULL;
}

/* Reads the word at `place`, from 0.  For no limit Linux writes "max", -1 or
   nearly 2^63, and has no file where the controller is off.  Those give NaN,
   which fmin ignores. */
static double read_limit(const char *folder, const char *name, int place) {
  FILE *file = open_in(folder, name);
  if (!file)
    return NAN;
  char words[2][32] = {"", ""};
  const int count = fscanf(file, "%31s %31s", words[0], words[1]);
  (void)fclose(file);
  char *end = NULL;
  const long long number = strtoll(words[place], &end, 10);
  return count > place && *end == '\0' && number >= 0 && number < LLONG_MAX / 2
             ? (double)number
             : NAN;
}

/* A folder has the files of only one version. */
static void tighten(gm_cgroup_limits *limits, const char *folder) {
  limits->processors = fmin(
      limits->processors,
      fmin(read_limit(folder, "cpu.max", 0) / read_limit(folder, "cpu.max", 1),
           read_limit(folder, "cpu.cfs_quota_us", 0) /
               read_limit(folder, "cpu.cfs_period_us", 0)));
  limits->memory_bytes =
      fmin(limits->memory_bytes,
           fmin(read_limit(folder, "memory.max", 0),
                read_limit(folder, "memory.limit_in_bytes", 0)));
  limits->swap_bytes =
      fmin(limits->swap_bytes,
           fmin(read_limit(folder, "memory.swap.max", 0),
                read_limit(folder, "memory.memsw.limit_in_bytes", 0) -
                    read_limit(folder, "memory.limit_in_bytes", 0)));
}

/* `line` is "NUMBER:CONTROLLERS:PATH".  Version 2 lists no controllers, and
   version 1 mounts each list in a folder of that name.  A container may have
   its own group mounted at the top, so the path need not exist. */
static void tighten_along(gm_cgroup_limits *limits, const char *root,
                          char *line) {
  strsep(&line, ":");
  const char *controllers = strsep(&line, ":");
  for (char *path = strsep(&line, "\n"), *slash = path; slash;) {
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root,
                 controllers, path) < PATH_MAX)
      tighten(limits, folder);
    slash = strrchr(path, '/');
    if (slash)
      *slash = '\0';
  }
}

gm_cgroup_limits gm_read_cgroup_limits(const char *root) {
  gm_cgroup_limits limits = {INFINITY, INFINITY, INFINITY};
  FILE *groups = open_in(root, "proc/self/cgroup");
  if (!groups)
    return limits;
  for (char line[PATH_MAX]; fgets(line, sizeof line, groups);)
    tighten_along(&limits, root, line);
  (void)fclose(groups);
  return limits;
}
