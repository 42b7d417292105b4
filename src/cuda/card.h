/* All that the package holds on each card, and the etiquette of sharing a
   process with other CUDA code. */

#ifndef GM_CUDA_CARD_H
#define GM_CUDA_CARD_H

#include "base/status.h"
#include "cuda/staging.h"

enum { GM_MAILBOX_BYTES = 1 << 16 };

/* What is kept between calls, because it is slow to make. */
typedef struct {
  cudaStream_t stream; /* for kernels; null until the card is opened */
  gm_staging staging;
  char *workspace;
  size_t workspace_bytes;
  char *mailbox; /* pinned */
} gm_equipment;

typedef struct {
  unsigned number;
  char name[256];
  unsigned long long generation; /* the driver's id for the card's context */
  cudaError_t fatal_error;       /* some faults last as long as the process */
  gm_equipment kept;
} gm_card;

/* A series of calls to one card. */
typedef struct {
  gm_card *card;
  gm_fault fault;
  bool entered;
  void *context_before; /* the thread's current context */
} gm_visit;

/* Starts the driver if need be, and makes the card ready for visits. */
gm_status gm_open_card(unsigned number, const gm_card **opened);

/* Makes a card that has been opened the thread's current one. */
bool gm_enter(gm_visit *visit, unsigned number);

/* Follows every gm_enter, and puts back the thread's current card.  After a
   fault it first waits until the card is idle. */
gm_status gm_leave(gm_visit *visit);

void gm_free_workspace(gm_visit *visit);
bool gm_has_cards(void);
void gm_close_cards(void);

/* Whether this points into the workspace of an open card. */
bool gm_is_in_workspace(unsigned number, const void *memory);

#endif
