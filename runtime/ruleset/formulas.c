// Lays out the formula of each set that can be scored without a script.
#include "ruleset/ruleset.h"

#include "event/record.h"
#include "utility/formula.h"

// What a set uses, each thing once.
typedef struct Inventory {
  const Consideration *considerations[MAX_FORMULA_TERMS];
  Field fields[MAX_FORMULA_FIELDS];
  size_t term_count, field_count, moving_range_count, point_count, use_count;
} Inventory;

static bool has_moving_range(const Consideration *consideration) {
  return consideration->low.name || consideration->high.name;
}

static uint8_t index_of_field(const Inventory *inventory, Field field) {
  for (size_t i = 0; i < inventory->field_count; i++)
    if (inventory->fields[i].name == field.name)
      return (uint8_t)i;
  return NO_FIELD;
}

static size_t index_of_term(const Inventory *inventory, const Consideration *consideration) {
  size_t i = 0;
  while (i < inventory->term_count && inventory->considerations[i] != consideration)
    i++;
  return i;
}

// This and the next two return false if the set cannot have a formula.
static bool note_field(Inventory *inventory, Field field) {
  if (!field.name || index_of_field(inventory, field) != NO_FIELD)
    return true;
  if (inventory->field_count == MAX_FORMULA_FIELDS)
    return false;
  inventory->fields[inventory->field_count++] = field;
  return true;
}

static bool note_consideration(Inventory *inventory, const Consideration *consideration) {
  inventory->use_count++;
  if (index_of_term(inventory, consideration) < inventory->term_count)
    return true;
  const Curve *curve = &consideration->decl.curve;
  if (!consideration->field.name || curve->type == CURVE_FUNCTION ||
      inventory->term_count == MAX_FORMULA_TERMS)
    return false;
  inventory->considerations[inventory->term_count++] = consideration;
  inventory->moving_range_count += has_moving_range(consideration);
  inventory->point_count += curve->points.count;
  return note_field(inventory, consideration->field) && note_field(inventory, consideration->low) &&
         note_field(inventory, consideration->high);
}

static bool take_inventory(Inventory *inventory, const Utility *utility) {
  for (size_t i = 0; i < utility->option_count; i++) {
    const Option *option = &utility->options[i];
    if (option->context.account || option->targets.account)
      return false;
    for (size_t j = 0; j < option->decl.considerations.count; j++)
      if (!note_consideration(inventory, option->considerations[j]))
        return false;
  }
  return utility->option_count > 0 && utility->option_count <= MAX_FORMULA_OPTIONS;
}

// Moving ranges come last. Like curves come together, which makes their branches easy to predict.
static int compare_terms(const void *a, const void *b) {
  const Consideration *first = *(const Consideration *const *)a;
  const Consideration *second = *(const Consideration *const *)b;
  int by_range = COMPARE(has_moving_range(first), has_moving_range(second));
  return by_range ? by_range : COMPARE(first->decl.curve.type, second->decl.curve.type);
}

static size_t size_of_formula(const Inventory *inventory, size_t option_count) {
  return sizeof(Formula) + option_count * sizeof(FormulaOption) +
         inventory->field_count * sizeof(Field) +
         inventory->term_count * (sizeof(Term) + sizeof(Curve) + sizeof(Symbol)) +
         inventory->moving_range_count * sizeof(MovingRange) +
         inventory->point_count * sizeof(CurvePoint) + inventory->use_count;
}

static void *carve(char **room, size_t count, size_t size) {
  char *part = *room;
  *room += count * size;
  return part;
}

static Curve copy_curve(const Curve *curve, char **room) {
  Curve copy = *curve;
  CurvePoint *points = carve(room, curve->points.count, sizeof *points);
  for (size_t i = 0; i < curve->points.count; i++)
    points[i] = curve->points.items[i];
  copy.points.items = points;
  return copy;
}

static void lay_terms(Formula *formula, const Inventory *inventory, char **room) {
  formula->term_count = inventory->term_count;
  formula->terms = carve(room, inventory->term_count, sizeof(Term));
  formula->curves = carve(room, inventory->term_count, sizeof(Curve));
  formula->term_names = (Symbol *)carve(room, inventory->term_count, sizeof(Symbol));
  formula->moving_ranges = carve(room, inventory->moving_range_count, sizeof(MovingRange));
  for (size_t i = 0; i < inventory->term_count; i++) {
    const Consideration *consideration = inventory->considerations[i];
    const ConsiderationDecl *decl = &consideration->decl;
    formula->terms[i] =
        (Term){decl->low.number, decl->high.number - decl->low.number, decl->invert,
               decl->invert ? -1 : 1, index_of_field(inventory, consideration->field)};
    formula->curves[i] = copy_curve(&decl->curve, room);
    formula->term_names[i] = decl->head.name;
    if (has_moving_range(consideration))
      formula->moving_ranges[formula->moving_range_count++] = (MovingRange){
          decl->low.number, decl->high.number, index_of_field(inventory, consideration->low),
          index_of_field(inventory, consideration->high)};
  }
}

// This comes last, as the lists of terms leave the room unaligned.
static void lay_options(Formula *formula, const Inventory *inventory, const Utility *utility,
                        char **room) {
  formula->option_count = utility->option_count;
  formula->options = carve(room, utility->option_count, sizeof(FormulaOption));
  for (size_t i = 0; i < utility->option_count; i++) {
    const Option *option = &utility->options[i];
    size_t count = option->decl.considerations.count;
    uint8_t *terms = carve(room, count, 1);
    for (size_t j = 0; j < count; j++)
      terms[j] = (uint8_t)index_of_term(inventory, option->considerations[j]);
    Tally tally = tally_start(option->decl.aggregate, count, utility->decl.compensate);
    formula->options[i] = (FormulaOption){option->decl.name, option->decl.weight, tally, terms};
    formula->options_with_cooldown |= (uint64_t)(option->decl.cooldown > 0) << i;
  }
}

reeve_status make_formula(Context *context, Utility *utility) {
  Inventory inventory = {0};
  if (!take_inventory(&inventory, utility))
    return REEVE_OK;
  sort_items((void *)inventory.considerations, inventory.term_count, sizeof(const Consideration *),
             compare_terms);
  char *room = shared_allocate(context, size_of_formula(&inventory, utility->option_count));
  if (!room)
    return REEVE_NO_MEMORY;
  Formula *formula = carve(&room, 1, sizeof(Formula));
  formula->momentum = utility->decl.momentum;
  formula->field_count = inventory.field_count;
  formula->fields = carve(&room, inventory.field_count, sizeof(Field));
  memcpy(formula->fields, inventory.fields, inventory.field_count * sizeof(Field));
  lay_terms(formula, &inventory, &room);
  lay_options(formula, &inventory, utility, &room);
  utility->formula = formula;
  return REEVE_OK;
}
