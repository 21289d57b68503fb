// The table of the rules, by which they are read, checked and listed.
#include "core/village.h"

#include <string.h>

const VillageRule *village_rule_at(size_t index) {
#define DESCRIBE_RULE(name, classic, modern, least, most)                                          \
  {#name, offsetof(VillageRules, name), {classic, modern}, least, most},
  static const VillageRule rules[] = {VILLAGE_RULES(DESCRIBE_RULE)};
#undef DESCRIBE_RULE
  return &rules[index];
}

uint64_t village_rule_value(const VillageRules *rules, size_t index) {
  uint64_t value;
  memcpy(&value, (const char *)rules + village_rule_at(index)->offset, sizeof value);
  return value;
}
