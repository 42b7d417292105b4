/* Status codes and the message that goes with a failure.  Only the layers that
   talk to Octave may raise an error, so the code below them records a message
   and returns a status. */

#ifndef GM_BASE_STATUS_H
#define GM_BASE_STATUS_H

#ifdef __cplusplus
extern "C" {
#endif

/* octave/errors.cc maps each status to an error identifier. */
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
  GM_DEVICE_FULL,  /* freeing other arrays on the device may help */
  GM_UNSTREAMABLE, /* even the smallest tile is too large for the device */
  GM_DEVICE_FAILURE,
  GM_STALE_HANDLE,
  GM_NAN_AS_TRUTH,
  GM_UNSUPPORTED, /* no backend has the operation, so it is left to Octave */
} gm_status;

enum { GM_MESSAGE_BYTES = 512 };

/* Records the message and returns `status`.  There is one shared message
   buffer, so helper threads must not call this. */
gm_status gm_fail(gm_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The status is spelled out here so that static analysis can see it. */
static inline gm_status gm_fail_for_memory(const char *message) {
  gm_fail(GM_OUT_OF_MEMORY, "%s", message);
  return GM_OUT_OF_MEMORY;
}

/* Reports that a small allocation on the host failed. */
static inline gm_status gm_fail_to_allocate(void) {
  return gm_fail_for_memory("the host is out of memory");
}

/* Reports a result with more than GM_MAX_ELEMENTS elements. */
static inline gm_status gm_fail_too_many_elements(void) {
  return gm_fail_for_memory("the result has too many elements to index");
}

/* Returns the message of the latest failure. */
const char *gm_failure(void);

/* Returns from the caller if a step fails. */
#define GM_TRY(step)                                                           \
  do {                                                                         \
    const gm_status step_status = (step);                                      \
    if (step_status != GM_OK)                                                  \
      return step_status;                                                      \
  } while (0)

#ifdef __cplusplus
}
#endif

#endif
