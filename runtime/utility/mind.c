// Keeps, saves and explains minds.
#include "utility/mind.h"

Mind *find_mind(const Actor *actor, Symbol utility) {
  for (const Attachment *attachment = actor->minds; attachment; attachment = attachment->next)
    if (mind_in(attachment)->utility == utility)
      return mind_in(attachment);
  return NULL;
}

// The list's end if there is no such mind.
static Attachment **link_to(Actor *actor, Symbol utility) {
  Attachment **link = &actor->minds;
  while (*link && mind_in(*link)->utility != utility)
    link = &(*link)->next;
  return link;
}

reeve_status shape_mind(Context *context, Actor *actor, Symbol utility, size_t standings,
                        size_t readings, Mind **mind) {
  Attachment **link = link_to(actor, utility);
  Mind head = *link ? *mind_in(*link) : (Mind){.utility = utility};
  head.standing_count = (uint32_t)standings;
  head.reading_count = (uint32_t)readings;
  TRY(attachment_resize(context, link,
                        sizeof head + standings * sizeof(Standing) +
                            readings * sizeof(reeve_reading)));
  *mind = mind_in(*link);
  **mind = head;
  return REEVE_OK;
}

void minds_rethink(Actor *actor) {
  actor->was_told_to_rethink = true;
  for (const Attachment *attachment = actor->minds; attachment; attachment = attachment->next)
    mind_in(attachment)->must_rethink = true;
}

void minds_clear(Context *context, Actor *actor) {
  actor->was_told_to_rethink = false;
  attachment_free(context, &actor->minds);
}

void minds_drop(Actors *actors, Symbol utility) {
  for (uint32_t slot = 1; slot <= actors->last_slot; slot++) {
    Attachment **link = link_to(actor_in_slot(actors, slot), utility);
    Attachment *dropped = *link;
    if (!dropped)
      continue;
    *link = dropped->next;
    dropped->next = NULL;
    attachment_free(actors->context, &dropped);
  }
}

// ---- Snapshots ---------------------------------------------------------------------------------

static void write_mind(Writer *writer, Mind *mind) {
  write_symbol(writer, mind->utility);
  write_count(writer, mind->standing_count);
  write_count(writer, mind->reading_count);
  write_symbol(writer, mind->option);
  write_actor(writer, mind->target);
  write_number(writer, mind->score);
  write_count(writer, mind->tick);
  write_count(writer, mind->holds_until);
  write_flag(writer, mind->must_rethink);
  for (const Standing *at = mind->standings; at < mind->standings + mind->standing_count; at++) {
    write_symbol(writer, at->option);
    write_actor(writer, at->target);
    write_number(writer, at->score);
    write_count(writer, at->reading_count);
    write_count(writer, at->exclusion);
  }
  for (size_t i = 0; i < mind->reading_count; i++) {
    write_symbol(writer, readings_of(mind)[i].name);
    write_number(writer, readings_of(mind)[i].input);
    write_number(writer, readings_of(mind)[i].value);
  }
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

static void read_scores(Reader *reader, Mind *mind) {
  size_t readings_left = mind->reading_count;
  for (Standing *at = mind->standings; at < mind->standings + mind->standing_count; at++) {
    at->option = read_symbol(reader);
    at->target = read_actor(reader);
    at->score = read_number(reader);
    at->reading_count = (uint32_t)read_count(reader, readings_left);
    at->exclusion = (Exclusion)read_count(reader, FAULTED);
    readings_left -= at->reading_count;
  }
  for (size_t i = 0; i < mind->reading_count; i++) {
    readings_of(mind)[i].name = read_symbol(reader);
    readings_of(mind)[i].input = read_number(reader);
    readings_of(mind)[i].value = read_number(reader);
  }
}

static void read_mind(Reader *reader, Actor *actor, Symbol utility) {
  size_t standings = read_count(reader, MAX_OPTIONS);
  size_t readings = read_count(reader, standings * MAX_CONSIDERATIONS);
  Mind *mind = NULL;
  read_try(reader, shape_mind(reader_context(reader), actor, utility, standings, readings, &mind));
  if (!mind)
    return;
  mind->option = read_optional_symbol(reader);
  mind->target = read_actor(reader);
  mind->score = read_number(reader);
  mind->tick = read_count(reader, MAX_COUNTER);
  mind->holds_until = read_count(reader, MAX_COUNTER);
  mind->must_rethink = read_flag(reader);
  read_scores(reader, mind);
}

void read_minds(Reader *reader, Actors *actors) {
  for (uint32_t slot = 1; slot <= actors->last_slot; slot++) {
    Actor *actor = actor_in_slot(actors, slot);
    if (!is_alive(actor))
      continue;
    actor->was_told_to_rethink = read_flag(reader);
    for (Symbol utility; (utility = read_optional_symbol(reader));)
      read_mind(reader, actor, utility);
  }
}

// ---- Explaining --------------------------------------------------------------------------------

// All room is made first, as choices point at scores and those at readings. No array stays null.
static reeve_status make_room(Context *context, const Actor *actor, ExplainedMinds *explained) {
  size_t minds = 0;
  size_t standings = 1;
  size_t readings = 1;
  for (const Attachment *attachment = actor->minds; attachment; attachment = attachment->next) {
    minds++;
    standings += mind_in(attachment)->standing_count;
    readings += mind_in(attachment)->reading_count;
  }
  TRY(ARRAY_RESERVE(context, &explained->choices, minds));
  TRY(ARRAY_RESERVE(context, &explained->scores, standings));
  return ARRAY_RESERVE(context, &explained->readings, readings);
}

static void explain_mind(Mind *mind, ExplainedMinds *explained) {
  static const char *const reasons[] = {
      [COOLING_DOWN] = "on cooldown", [NO_TARGETS] = "no targets", [FAULTED] = "fault"};
  const reeve_reading *readings = explained->readings.items + explained->readings.count;
  for (size_t i = 0; i < mind->reading_count; i++)
    ARRAY_PUT(&explained->readings, readings_of(mind)[i]);
  ARRAY_PUT(&explained->choices,
            (reeve_choice){mind->utility, mind->tick, mind->option, mind->target, mind->score,
                           mind->holds_until, explained->scores.items + explained->scores.count,
                           mind->standing_count});
  for (const Standing *at = mind->standings; at < mind->standings + mind->standing_count; at++) {
    ARRAY_PUT(&explained->scores,
              (reeve_score){at->option, at->target, at->score, reasons[at->exclusion], readings,
                            at->reading_count});
    readings += at->reading_count;
  }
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
