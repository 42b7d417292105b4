/* From an expression's nodes to a program for the accumulator machine. */

#include "ops/expression.h"

/* Times for each element, as the bytes that could be copied meanwhile. */
enum { INSTRUCTION_EFFORT = 2, LIBRARY_EFFORT = 64 };

typedef struct {
  const gm_expression *e;
  gm_compiled *out;
  size_t instructions, constants;
  bool fits;
  uint16_t uses_left[GM_MAX_NODES + 1];
  uint8_t height[GM_MAX_NODES + 1];
  gm_node_id in_slot[GM_MAX_SLOTS];
} compiler;

static void emit(compiler *c, gm_instruction instruction) {
  c->fits &= c->instructions < GM_MAX_INSTRUCTIONS;
  if (c->fits)
    c->out->program.instruction[c->instructions++] = instruction;
  c->out->effort +=
      GM_IS_LIBRARY(instruction.code) ? LIBRARY_EFFORT : INSTRUCTION_EFFORT;
}

/* GM_MAX_SLOTS if it is in none.  Node 0 finds a free one. */
static uint8_t slot_of(const compiler *c, gm_node_id id) {
  uint8_t slot = 0;
  while (slot < GM_MAX_SLOTS && c->in_slot[slot] != id)
    slot++;
  return slot;
}

static bool is_at_hand(const compiler *c, gm_node_id id) {
  return c->e->node[id].code <= GM_DO_LOAD || slot_of(c, id) < GM_MAX_SLOTS;
}

static void save(compiler *c, gm_node_id id) {
  const uint8_t slot = slot_of(c, 0);
  c->fits &= slot < GM_MAX_SLOTS;
  if (slot < GM_MAX_SLOTS)
    c->in_slot[slot] = id;
  c->out->program.slots = (uint32_t)gm_most(c->out->program.slots, slot + 1U);
  emit(c, (gm_instruction){GM_DO_SAVE, .number = slot});
}

/* Emits an instruction whose `b` is a node that is at hand. */
static void emit_with(compiler *c, gm_instruction instruction, gm_node_id id) {
  const gm_node *node = &c->e->node[id];
  if (node->code == GM_DO_CONSTANT) {
    c->fits &= c->constants < GM_MAX_CONSTANTS;
    instruction.source = GM_FROM_CONSTANT;
    instruction.number = (uint8_t)(c->constants++ % GM_MAX_CONSTANTS);
    c->out->program.constant[instruction.number] = node->value;
  } else if (node->code == GM_DO_LOAD) {
    instruction.source = GM_FROM_LOAD;
    instruction.number = node->load;
  } else {
    instruction.source = GM_FROM_SLOT;
    instruction.number = slot_of(c, id);
    if (--c->uses_left[id] == 0 && instruction.number < GM_MAX_SLOTS)
      c->in_slot[instruction.number] = 0;
  }
  emit(c, instruction);
}

/* MIN and MAX do not, as between zeros they keep the first. */
static bool commutes(gm_opcode code) {
  return code == GM_DO_ADD || code == GM_DO_MULTIPLY || code == GM_DO_EQUAL ||
         code == GM_DO_UNEQUAL;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than GM_MAX_NODES
static void bring(compiler *c, gm_node_id id);

/* Of two operands that both need computing, the taller goes first and waits in
   a slot.  A chain of any length then needs just one. */
static void compute(compiler *c, gm_node_id id) {
  const gm_node *node = &c->e->node[id];
  gm_instruction instruction = {node->code, .number = node->load,
                                .single = !node->wide};
  if (!node->b) {
    bring(c, node->a);
    if (node->code != GM_DO_TO_SINGLE || !c->out->program.in_single)
      emit(c, instruction);
    return;
  }
  instruction.swapped =
      !is_at_hand(c, node->b) &&
      (is_at_hand(c, node->a) || c->height[node->a] > c->height[node->b]);
  const gm_node_id waiting = instruction.swapped ? node->a : node->b;
  if (!is_at_hand(c, waiting)) {
    compute(c, waiting);
    save(c, waiting);
  }
  bring(c, instruction.swapped ? node->b : node->a);
  instruction.swapped &= !commutes(node->code);
  emit_with(c, instruction, waiting);
}

/* Puts a node's value in the accumulator, as one of its uses. */
static void bring(compiler *c, gm_node_id id) {
  if (!c->fits)
    return;
  if (is_at_hand(c, id)) {
    emit_with(c, (gm_instruction){.code = GM_DO_TAKE}, id);
    return;
  }
  compute(c, id);
  if (--c->uses_left[id] > 0)
    save(c, id);
}
// NOLINTEND(misc-no-recursion)

/* Elements that are only rearranged travel as bits, since converting a NaN may
   change it. */
static gm_class stored_class(gm_class type, bool as_bits) {
  if (type == GM_LOGICAL || type == GM_CHAR)
    return GM_U8;
  if (type == GM_I64 || type == GM_U64)
    return GM_DOUBLE;
  return type == GM_SINGLE && as_bits ? GM_U32 : type;
}

static void describe_arrays(const gm_expression *e, gm_compiled *out) {
  gm_program *program = &out->program;
  const bool as_bits = gm_only_rearranges(e) && !program->in_single;
  program->result = stored_class(e->result.type, as_bits);
  program->loads = (uint32_t)e->leaves;
  for (size_t k = 0; k < e->leaves; k++) {
    const gm_leaf *leaf = &e->leaf[k];
    gm_load *load = &program->load[k];
    out->storage[k] = leaf->storage;
    load->data = (const char *)leaf->storage.data +
                 leaf->offset * (ptrdiff_t)gm_class_bytes(leaf->type);
    load->type = stored_class(
        leaf->type, as_bits && leaf->type == e->result.type &&
                        (k == e->node[e->result.re].load ||
                         (e->result.im && k == e->node[e->result.im].load)));
    load->indexed = false;
    memcpy(load->step, leaf->step, sizeof load->step);
  }
  for (const gm_node *node = e->node + 1; node <= e->node + e->nodes; node++)
    if (node->code == GM_DO_LOAD_AT)
      program->load[node->load].indexed = true;
}

static bool loads_double(const gm_expression *e, gm_node_id id) {
  return id && e->node[id].code == GM_DO_LOAD &&
         e->leaf[e->node[id].load].type == GM_DOUBLE;
}

/* Whether a float holds every value, but for doubles that are only loaded to be
   rounded to one. */
static bool fits_single(const gm_expression *e) {
  bool fits = e->result.type == GM_SINGLE || e->result.type == GM_LOGICAL;
  for (gm_node_id id = 1; id <= e->nodes && fits; id++) {
    const gm_node *node = &e->node[id];
    fits = (!node->wide || loads_double(e, id)) &&
           (node->code == GM_DO_TO_SINGLE ||
            !(loads_double(e, node->a) || loads_double(e, node->b)));
  }
  return fits;
}

bool gm_compile(const gm_expression *e, size_t row_dim, gm_compiled *compiled) {
  gm_program *program = &compiled->program;
  const gm_term term = e->result;
  compiler c = {e, compiled, .fits = !e->overflowed};
  compiled->effort = 0;
  program->rank = (uint32_t)gm_most(e->rank, row_dim + 1);
  program->row_dim = (uint32_t)row_dim;
  for (size_t dim = 0; dim < GM_MAX_RANK; dim++)
    program->extent[dim] = dim < e->rank ? e->extent[dim] : 1;
  program->parts = term.im ? 2 : 1;
  program->fault = NULL;
  program->slots = 0;
  program->in_single = fits_single(e);
  for (size_t id = 1; id <= e->nodes; id++) {
    const gm_node *node = &e->node[id];
    c.uses_left[node->a]++;
    c.uses_left[node->b]++;
    c.height[id] = (uint8_t)(1 + gm_most(c.height[node->a], c.height[node->b]));
  }
  c.uses_left[term.re]++;
  c.uses_left[term.im]++;
  c.uses_left[term.fault]++;
  describe_arrays(e, compiled);

  if (term.fault) {
    bring(&c, term.fault);
    emit(&c, (gm_instruction){.code = GM_DO_CHECK});
  }
  for (size_t part = 0; part < program->parts; part++) {
    bring(&c, part == 0 ? term.re : term.im);
    program->end[part] = (uint32_t)c.instructions;
  }
  return c.fits;
}
