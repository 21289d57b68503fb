// Keeps, saves and explains minds.
#include "utility/mind.h"

#include "event/record.h"

// The list's end if there is no such mind.
static Attachment **link_to(Actor *actor, Symbol utility) {
  Attachment **link = &actor->minds;
  while (*link && mind_in(*link)->utility != utility)
    link = &(*link)->next;
  return link;
}

static void drop_first(Context *context, Attachment **link) {
  Attachment *dropped = *link;
  *link = dropped->next;
  dropped->next = NULL;
  free_minds(context, &dropped);
}

// Puts a mind with room for `size` bytes of grounds in the place of the one at `link`, if any.
static reeve_status rehouse(Context *context, Attachment **link, Symbol utility,
                            const Formula *formula, size_t size) {
  Attachment *fresh = NULL;
  TRY(attachment_resize(context, &fresh, sizeof(Mind) + size));
  *mind_in(fresh) = *link ? *mind_in(*link) : (Mind){.utility = utility};
  mind_in(fresh)->formula = shared_retain(formula);
  if (*link)
    drop_first(context, link);
  fresh->next = *link;
  *link = fresh;
  return REEVE_OK;
}

static reeve_status shape_mind(Context *context, Actor *actor, Symbol utility,
                               const Formula *formula, size_t size, Mind **mind) {
  Attachment **link = link_to(actor, utility);
  if (!*link || !mind_in(*link)->formula != !formula || (*link)->capacity < sizeof(Mind) + size)
    TRY(rehouse(context, link, utility, formula, size));
  *mind = mind_in(*link);
  if ((*mind)->formula != formula) {
    shared_release(context, (*mind)->formula);
    (*mind)->formula = shared_retain(formula);
  }
  return REEVE_OK;
}

reeve_status keep_scores(Context *context, Actor *actor, Symbol utility, Scores scores,
                         Mind **mind) {
  TRY(shape_mind(context, actor, utility, NULL, size_of_scores(scores), mind));
  (*mind)->standing_count = (uint16_t)scores.standing_count;
  (*mind)->reading_count = (uint32_t)scores.reading_count;
  pack_scores((*mind)->grounds, scores);
  return REEVE_OK;
}

reeve_status keep_facts(Context *context, Actor *actor, const Utility *utility,
                        const Worksheet *sheet, Mind **mind) {
  const Formula *formula = utility->formula;
  TRY(shape_mind(context, actor, utility->decl.head.name, formula, size_of_facts(formula), mind));
  pack_facts((*mind)->grounds, formula, sheet);
  return REEVE_OK;
}

static void visit_standings(const Mind *mind, StandingFn *visit, void *user) {
  if (mind->formula)
    unpack_facts(mind->grounds, mind->formula, visit, user);
  else
    unpack_scores(mind->grounds, mind->standing_count, mind->reading_count, visit, user);
}

static void count_standing(void *user, const Standing *standing, const reeve_reading *readings) {
  (void)readings;
  Scores *counts = user;
  counts->standing_count++;
  counts->reading_count += standing->reading_count;
}

void minds_rethink(Actor *actor) {
  actor->was_told_to_rethink = true;
  for (const Attachment *attachment = actor->minds; attachment; attachment = attachment->next)
    mind_in(attachment)->must_rethink = true;
}

void minds_clear(Context *context, Actor *actor) {
  actor->was_told_to_rethink = false;
  free_minds(context, &actor->minds);
}

void minds_drop(Actors *actors, Symbol utility) {
  for (uint32_t slot = 1; slot <= actors->last_slot; slot++) {
    Attachment **link = link_to(actor_in_slot(actors, slot), utility);
    if (*link)
      drop_first(actors->context, link);
  }
}

// ---- Snapshots ---------------------------------------------------------------------------------

static void write_standing(void *writer, const Standing *standing, const reeve_reading *readings) {
  (void)readings;
  write_symbol(writer, standing->option);
  write_actor(writer, standing->target);
  write_number(writer, standing->score);
  write_count(writer, standing->reading_count);
  write_count(writer, standing->exclusion);
}

static void write_readings(void *writer, const Standing *standing, const reeve_reading *readings) {
  for (size_t i = 0; i < standing->reading_count; i++) {
    write_symbol(writer, readings[i].name);
    write_number(writer, readings[i].input);
    write_number(writer, readings[i].value);
  }
}

static void write_mind(Writer *writer, const Mind *mind) {
  Scores counts = {0};
  visit_standings(mind, count_standing, &counts);
  write_symbol(writer, mind->utility);
  write_count(writer, counts.standing_count);
  write_count(writer, counts.reading_count);
  write_symbol(writer, mind->option);
  write_actor(writer, mind->target);
  write_number(writer, mind->score);
  write_count(writer, mind->tick);
  write_count(writer, mind->holds_until);
  write_flag(writer, mind->must_rethink);
  visit_standings(mind, write_standing, writer);
  visit_standings(mind, write_readings, writer);
}

void write_minds(Writer *writer, const Actors *actors) {
  for (uint32_t slot = 1; slot <= actors->last_slot; slot++) {
    const Actor *actor = actor_in_slot(actors, slot);
    if (!is_alive(actor))
      continue;
    write_flag(writer, actor->was_told_to_rethink);
    for (const Attachment *attachment = actor->minds; attachment; attachment = attachment->next)
      write_mind(writer, mind_in(attachment));
    write_symbol(writer, NULL);
  }
}

// Where scores are read before they are packed.
typedef struct Scratch {
  ARRAY(Standing) standings;
  ARRAY(reeve_reading) readings;
} Scratch;

static bool make_scratch(Reader *reader, Scratch *scratch, Scores *scores) {
  Context *context = reader_context(reader);
  scores->standing_count = read_count(reader, MAX_OPTIONS);
  scores->reading_count = read_count(reader, scores->standing_count * MAX_CONSIDERATIONS);
  bool has_room =
      read_try(reader, ARRAY_RESERVE(context, &scratch->standings, scores->standing_count)) &&
      read_try(reader, ARRAY_RESERVE(context, &scratch->readings, scores->reading_count));
  scores->standings = scratch->standings.items;
  scores->readings = scratch->readings.items;
  return has_room;
}

static void read_scores(Reader *reader, Scores scores) {
  size_t readings_left = scores.reading_count;
  for (Standing *at = scores.standings; at < scores.standings + scores.standing_count; at++) {
    at->option = read_symbol(reader);
    at->target = read_actor(reader);
    at->score = read_number(reader);
    at->reading_count = (uint32_t)read_count(reader, readings_left);
    at->exclusion = (Exclusion)read_count(reader, FAULTED);
    readings_left -= at->reading_count;
    read_check(reader, !at->exclusion || at->reading_count == 0, "an excluded option has readings");
  }
  read_check(reader, readings_left == 0, "a reading belongs to no option");
  for (size_t i = 0; i < scores.reading_count; i++) {
    scores.readings[i].name = read_symbol(reader);
    scores.readings[i].input = read_number(reader);
    scores.readings[i].value = read_number(reader);
  }
}

static void read_mind(Reader *reader, Scratch *scratch, Actor *actor, Symbol utility) {
  Scores scores;
  if (!make_scratch(reader, scratch, &scores))
    return;
  Mind head = {.utility = utility};
  head.standing_count = (uint16_t)scores.standing_count;
  head.reading_count = (uint32_t)scores.reading_count;
  head.option = read_optional_symbol(reader);
  head.target = read_actor(reader);
  head.score = read_number(reader);
  head.tick = read_count(reader, MAX_COUNTER);
  head.holds_until = read_count(reader, MAX_COUNTER);
  head.must_rethink = read_flag(reader);
  read_scores(reader, scores);
  Mind *mind = NULL;
  read_try(reader, keep_scores(reader_context(reader), actor, utility, scores, &mind));
  if (mind)
    *mind = head;
}

void read_minds(Reader *reader, Actors *actors) {
  Scratch scratch = {0};
  for (uint32_t slot = 1; slot <= actors->last_slot; slot++) {
    Actor *actor = actor_in_slot(actors, slot);
    if (!is_alive(actor))
      continue;
    actor->was_told_to_rethink = read_flag(reader);
    for (Symbol utility; (utility = read_optional_symbol(reader));)
      read_mind(reader, &scratch, actor, utility);
  }
  ARRAY_FREE(actors->context, &scratch.standings);
  ARRAY_FREE(actors->context, &scratch.readings);
}

// ---- Explaining --------------------------------------------------------------------------------

// All room is made first, as choices point at scores and those at readings. No array stays null.
static reeve_status make_room(Context *context, const Actor *actor, ExplainedMinds *explained) {
  size_t minds = 0;
  Scores counts = {0};
  for (const Attachment *attachment = actor->minds; attachment; attachment = attachment->next) {
    minds++;
    visit_standings(mind_in(attachment), count_standing, &counts);
  }
  TRY(ARRAY_RESERVE(context, &explained->choices, minds));
  TRY(ARRAY_RESERVE(context, &explained->scores, counts.standing_count));
  return ARRAY_RESERVE(context, &explained->readings, counts.reading_count);
}

static void explain_standing(void *user, const Standing *standing, const reeve_reading *readings) {
  static const char *const reasons[] = {
      [COOLING_DOWN] = "on cooldown", [NO_TARGETS] = "no targets", [FAULTED] = "fault"};
  ExplainedMinds *explained = user;
  ARRAY_PUT(&explained->scores, (reeve_score){standing->option, standing->target, standing->score,
                                              reasons[standing->exclusion],
                                              explained->readings.items + explained->readings.count,
                                              standing->reading_count});
  for (size_t i = 0; i < standing->reading_count; i++)
    ARRAY_PUT(&explained->readings, readings[i]);
}

static void explain_mind(const Mind *mind, ExplainedMinds *explained) {
  size_t first = explained->scores.count;
  visit_standings(mind, explain_standing, explained);
  ARRAY_PUT(&explained->choices,
            (reeve_choice){mind->utility, mind->tick, mind->option, mind->target, mind->score,
                           mind->holds_until, explained->scores.items + first,
                           explained->scores.count - first});
}

reeve_status minds_explain(Context *context, const Actor *actor, ExplainedMinds *explained) {
  explained->choices.count = explained->scores.count = explained->readings.count = 0;
  if (actor->minds)
    TRY(make_room(context, actor, explained));
  for (const Attachment *attachment = actor->minds; attachment; attachment = attachment->next)
    explain_mind(mind_in(attachment), explained);
  return REEVE_OK;
}

void explained_minds_free(Context *context, ExplainedMinds *explained) {
  ARRAY_FREE(context, &explained->choices);
  ARRAY_FREE(context, &explained->scores);
  ARRAY_FREE(context, &explained->readings);
}
