// A callback is given by its place among the ruleset's hooks, which the same code gives it again.
#include "world/offences.h"

static size_t place_of_title(const Ruleset *ruleset, uint64_t title_index) {
  size_t place = 0;
  while (place < ruleset->hooks.count &&
         symbol_index(ruleset->hooks.items[place].account->title) != title_index)
    place++;
  return place;
}

void write_offences(Writer *writer, const Supervisor *supervisor, const Ruleset *ruleset) {
  for (size_t i = 0; i < ruleset->hooks.count; i++) {
    const Account *account = ruleset->hooks.items[i].account;
    write_flag(writer, account->stats.is_resting);
    write_count(writer, account->offences.streak_length);
    for (size_t j = 0; j < account->offences.streak_length; j++)
      write_count(writer, account->offences.streak[j]);
  }
  write_count(writer, supervisor->rests.count);
  for (size_t i = 0; i < supervisor->rests.count; i++) {
    const Rest *rest = &supervisor->rests.items[i];
    write_count(writer, place_of_title(ruleset, rest->who.a));
    write_count(writer, rest->who.b);
    write_count(writer, rest->ends);
  }
}

void read_offences(Reader *reader, Supervisor *supervisor, const Ruleset *ruleset) {
  for (size_t i = 0; i < ruleset->hooks.count; i++) {
    Account *account = ruleset->hooks.items[i].account;
    account->stats.is_resting = read_flag(reader);
    account->offences.streak_length =
        read_count(reader, FAULTS_IN_A_ROW - !account->stats.is_resting);
    for (size_t j = 0; j < account->offences.streak_length; j++)
      account->offences.streak[j] = read_count(reader, NUMBER_MASK);
  }
  for (size_t left = read_length(reader); left > 0 && reader_is_sound(reader); left--) {
    size_t place = read_count(reader, ruleset->hooks.count);
    reeve_actor actor = read_actor(reader);
    uint64_t ends = read_count(reader, supervisor->context->now + REST_TICKS);
    if (reader_is_sound(reader) && place < ruleset->hooks.count)
      supervisor_rest(supervisor, ruleset->hooks.items[place].account, actor, ends);
  }
}
