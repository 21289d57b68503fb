// What a host can learn of a world without changing it.
#include "world/world.h"

const char *reeve_error(const reeve_world *world) {
  return world ? world->context.error : "the world is null";
}

uint64_t reeve_now(const reeve_world *world) {
  return world ? world->context.now : 0;
}

const char *reeve_warning_at(const reeve_world *world, size_t index) {
  if (!world || index >= world->ruleset->warnings.count)
    return NULL;
  return world->ruleset->warnings.items[index];
}

reeve_status reeve_explain(reeve_world *world, reeve_actor id, const reeve_decision **decision) {
  Actor *actor;
  TRY(check_result_pointer(world, decision, "reeve_explain"));
  TRY(find_readable(world, id, &actor));
  ExplainedMinds *minds = &world->explained_minds;
  reeve_decision *explained;
  TRY(minds_explain(&world->context, actor, minds));
  TRY(recorder_explain(&world->decider.recorder, actor, &explained));
  explained->choices = minds->choices.items;
  explained->choice_count = minds->choices.count;
  *decision = explained;
  return REEVE_OK;
}

const reeve_starvation *reeve_starvation_at(const reeve_world *world, size_t index) {
  if (!world || index >= world->decider.starvation.pairs.count)
    return NULL;
  return &world->decider.starvation.pairs.items[index];
}

const reeve_callback_stats *reeve_callback_stats_at(const reeve_world *world, size_t index) {
  if (!world || index >= world->ruleset->hooks.count)
    return NULL;
  return &world->ruleset->hooks.items[index].account->stats;
}

uint64_t reeve_fault_count(const reeve_world *world) {
  return world ? world->supervisor.fault_count : 0;
}
