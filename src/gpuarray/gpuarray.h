/* MATLAB's names for arrays on a device, on top of gpudata.  The M-files are in
   inst/matlab/, and this folder extends Octave's own functions: arrayfun, and
   the constructors such as zeros.  While the names are off, none of it runs. */

#ifndef GM_GPUARRAY_GPUARRAY_H
#define GM_GPUARRAY_GPUARRAY_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

bool gm_has_gpuarray(void);
void gm_set_gpuarray(bool is_on);

#ifdef __cplusplus
}
#endif

#endif
