/* The loops for one KIND of element that need its exact order. */

#include "cpu/scan.inc"
#include "cpu/selection.inc"

#undef KIND
