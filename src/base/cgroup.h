/* The limits that a container or a job scheduler sets through Linux's control
   groups.  Neither the processor affinity nor sysinfo shows them. */

#ifndef GM_BASE_CGROUP_H
#define GM_BASE_CGROUP_H

/* Each is Inf if there is no limit. */
typedef struct {
  double processors; /* the CPU quota, which need not be whole */
  double memory_bytes, swap_bytes;
} gm_cgroup_limits;

/* Reads the tightest limits on this process and its ancestor groups, in either
   version of the interface.  `root` is put before each path: it is "", except
   in tests. */
gm_cgroup_limits gm_read_cgroup_limits(const char *root);

#endif
