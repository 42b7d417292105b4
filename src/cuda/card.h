/* All that the package holds on each card, and the etiquette of sharing a
   process with other CUDA code. */

#ifndef GM_CUDA_CARD_H
#define GM_CUDA_CARD_H

#include "cuda/staging.h"
#include "ops/backend.h"

enum { GM_MAILBOX_BYTES = 1 << 16 };

/* What is kept between calls, because it is slow to make. */
typedef struct {
  cudaStream_t stream; /* for kernels; null until the card is first entered */
  gm_staging staging;
  char *workspace;
  size_t workspace_bytes;
  char *mailbox; /* pinned */
} gm_equipment;

typedef struct {
  char name[256];
  unsigned long long generation; /* the driver's id for the card's context */
  cudaError_t fatal_error;       /* some faults last as long as the process */
  gm_equipment kept;
} gm_card;

/* Of a card that has been entered. */
gm_card *gm_card_numbered(unsigned number);

/* The status and message for a fault on the current card, GM_OK for none.
   After a fault it waits until the card is idle. */
gm_status gm_status_of(gm_card *card, gm_fault fault);

void gm_free_workspace(gm_fault *fault, gm_equipment *kept);

/* As in gm_backend. */
gm_status gm_enter_card(unsigned number, gm_card_state *state);
void gm_leave_card(const gm_card_state *state);
bool gm_has_cards(void);
void gm_release_on_card(unsigned number, uint64_t generation, void *memory);
void gm_close_cards(void);

#endif
