/* A GPU backend with two devices and no GPU, and a CPU backend that keeps
   count.

   A device's addresses carry its number in their top bits.  So the host crashes
   if it reads one, and a device can tell memory that is not its own. */

#ifndef GM_TESTS_C_FAKE_BACKENDS_H
#define GM_TESTS_C_FAKE_BACKENDS_H

#include "ops/backend.h"

extern const gm_backend fake_gpu, counting_cpu;

/* Tests set the first group and read the second. */
extern struct fake_state {
  size_t failing_step; /* from 1, of the devices' steps; 0 for none */
  size_t max_elements; /* in a tile's input, as a kernel's limit; 0 for any */
  size_t tie_every; /* so many complex slices are left unresolved; 0 for none */
  long max_blocks;  /* that `allocate` gives out at once; 0 for any number */
  bool is_cold;     /* until a device is entered */
  bool runs_no_program;   /* in a reduction */
  uint64_t generation[3]; /* by device */

  size_t steps, tiles[3]; /* the tiles by device */
  size_t elements_sent[GM_ELEMENT_TYPES], host_elements, max_borrowed;
  void *current;            /* stands for the thread's context */
  long borrowed, allocated; /* and not yet returned */
} fake;

/* Where the host can reach what is at an address on this device. */
void *on_host(const void *address, unsigned device);

#endif
