/* How a failure travels up to the gateway, which alone can raise an error. */

#ifndef GM_BASE_STATUS_H
#define GM_BASE_STATUS_H

/* Each has an error identifier, named in mex/support/errors.c. */
typedef enum {
  GM_OK,
  GM_INVALID_CALL,
  GM_INVALID_DIM,
  GM_INVALID_OPTION,
  GM_INVALID_RANGE,
  GM_WRONG_TYPE,
  GM_NONCONFORMANT,
  GM_NO_DEVICE,
  GM_OUT_OF_MEMORY,
  GM_UNSTREAMABLE, /* even the smallest tile is too large for the card */
  GM_DEVICE_FAILURE,
  GM_STALE_HANDLE,
  GM_GATHER_FIRST,
  GM_DOMAIN,
} gm_status;

enum { GM_MESSAGE_BYTES = 512 };

/* Records the cause and returns `status`.  For the calling thread only. */
gm_status gm_fail(gm_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The cause of the latest failure. */
const char *gm_failure(void);

/* Returns from the caller if a step fails. */
#define GM_TRY(step)                                                           \
  do {                                                                         \
    const gm_status step_status = (step);                                      \
    if (step_status != GM_OK)                                                  \
      return step_status;                                                      \
  } while (0)

#endif
