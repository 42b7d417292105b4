/* Test backends: a GPU backend that simulates two devices on the host, and a
   CPU backend that counts its work.

   A device address carries the device's number in its top bits.  So the host
   crashes if it dereferences one, and a device can detect memory that is not
   its own. */

#ifndef GM_TESTS_C_FAKE_BACKENDS_H
#define GM_TESTS_C_FAKE_BACKENDS_H

#include "ops/backend.h"

extern const gm_backend fake_gpu, counting_cpu;

/* Tests set the first group of fields and read the second.  A step is one call
   to a device that can fail: enter, allocate, borrow, copy, run or wait. */
extern struct fake_state {
  size_t failing_step; /* the step that fails, from 1; 0 for none */
  size_t max_elements; /* a kernel's limit on a tile's input; 0 for none */
  /* One complex slice in this many is left unresolved as a near tie; 0 for
     none. */
  size_t tie_every;
  long max_blocks; /* the limit on live allocations; 0 for none */
  /* CUDA has not started; cleared on entering a device. */
  bool is_cold;
  bool runs_no_program;            /* reductions cannot read a lazy input */
  uint64_t generation[3];          /* by device */
  gm_device_attributes attributes; /* an H100's if they are 0 */
  double link_rate;                /* likewise */

  size_t link_timings;
  size_t steps, waits, tiles[3]; /* the tiles by device */
  size_t elements_sent[GM_ELEMENT_TYPES], host_elements, max_borrowed;
  void *current;            /* stands for the thread's context */
  long borrowed, allocated; /* workspaces and blocks not yet returned */
} fake;

/* Converts an address on this device to one that the host can dereference. */
void *on_host(const void *address, unsigned device);

#endif
