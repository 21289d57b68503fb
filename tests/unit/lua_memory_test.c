// Loading and running Lua under an allocator that fails.
#include "sweep.h"
#include "testing.h"

// Loading takes thousands of allocations, and each trial loads. A prime keeps clear of patterns.
enum { LOAD_STRIDE = 53 };

static const char module[] = "return { price = 3 }";

static const char script[] =
    "local reeve = require('reeve')\n"
    "local world, shop = reeve.world, require('shop')\n"
    "reeve.intent({ name = 'fish' })\n"
    "reeve.event({ name = 'caught' })\n"
    "reeve.query({ name = 'price', fallback = function() return { shop.price } end })\n"
    "reeve.behavior({\n"
    "  name = 'fish', needs = 'fish', insert = { into = 'player', after = 'mining' },\n"
    "  update = function(actor, completed)\n"
    "    if completed == 'fish' then\n"
    "      world:emit('caught', { actor = actor, data = { actor:ask('price'), actor } })\n"
    "      return reeve.SUCCESS, 'caught in tick ' .. world:now()\n"
    "    end\n"
    "    actor:state().spot = actor:take('fish')\n"
    "    actor:act('fish', { label = 'rod' })\n"
    "    return reeve.RUNNING\n"
    "  end,\n"
    "  exit = function(actor, reason) actor.memory[reason] = actor:explain().trace end,\n"
    "})\n"
    "reeve.on('start', function() world:spawn('monster', { x = 3, memory = { 1 } }) end)\n"
    "reeve.on('caught', function(e)\n"
    "  for key, value in pairs(e) do world.storage[key] = value end\n"
    "  world:after(2, 'caught', { actor = e.actor, data = e.data })\n"
    "end)\n"
    "reeve.every(2, function() print(#world:within({ x = 0, z = 0 })) end)\n";

static bool load(Trial *trial) {
  const reeve_source sources[] = {{"pond", "fish.lua", script, sizeof script - 1},
                                  {"pond", "lib/shop.lua", module, sizeof module - 1}};
  reeve_load_def def = reeve_load_defaults();
  def.sources = sources;
  def.source_count = 2;
  MUST(trial, reeve_load(trial->world, &def));
  return true;
}

static bool play(Trial *trial) {
  reeve_world *world = trial->world;
  reeve_spawn_def def = {sizeof def, .kind = "player"};
  reeve_record bait = {.label = "worm", .data = "\x81\xa1k\x01", .data_size = 4};
  reeve_record spot = {REEVE_HAS_POSITION, .x = 1};
  reeve_actor player;
  MUST(trial, reeve_spawn(world, &def, &player));
  MUST(trial, reeve_intend(world, player, "fish", &bait, 0));
  MUST(trial, reeve_intend(world, player, "move", &spot, 0));
  for (int i = 0; i < 10; i++)
    tick_regardless(trial);
  MUST(trial, reeve_intend(world, player, "fish", &bait, 0));
  tick_regardless(trial);
  MUST(trial, reeve_despawn(world, player));
  trial->has_diverged |= reeve_fault_count(world) > 0;
  tick_regardless(trial);
  return true;
}

static void a_load_that_fails_once_can_be_made_again(void **state) {
  (void)state;
  sweep_from_load(load, play, false, LOAD_STRIDE);
}

static void a_load_whose_memory_never_comes_back_leaks_nothing(void **state) {
  (void)state;
  sweep_from_load(load, play, true, LOAD_STRIDE);
}

static void one_failure_under_a_script_is_a_fault_or_makes_no_difference(void **state) {
  (void)state;
  sweep_after_load(load, play, false);
}

static void scripts_whose_memory_never_comes_back_leak_nothing(void **state) {
  (void)state;
  sweep_after_load(load, play, true);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_load_that_fails_once_can_be_made_again),
      cmocka_unit_test(a_load_whose_memory_never_comes_back_leaks_nothing),
      cmocka_unit_test(one_failure_under_a_script_is_a_fault_or_makes_no_difference),
      cmocka_unit_test(scripts_whose_memory_never_comes_back_leak_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
