// Remembers the nodes of large ordinary operands that a loop reuses, so that
// each is uploaded once and not at every statement.
//
// Octave copies an array before changing it while anything else shares it.  So
// as long as a node holds the array, the same address means the same values.
// A node is forgotten once nothing else holds its array.

#pragma once

#include "octave/arrays.hh"

namespace gm {

// Returns a remembered node with the same elements and size as the ordinary
// `leaf`, or else `leaf` itself.
Node remembered(Node leaf);

// Forgets the arrays that the user's code has dropped.
void trim_operand_cache();

void empty_operand_cache();

} // namespace gm
