// How a walk stands after one more step was asked for.
#ifndef REEVE_CORE_PROGRESS_H
#define REEVE_CORE_PROGRESS_H

#include <stddef.h>

typedef enum ProgressType {
  PROGRESS_WALKING,
  PROGRESS_LAST_STEP, // The step that has started ends at the goal.
  PROGRESS_WAITING,   // This tick's path budget is spent.
  PROGRESS_ARRIVED,
  PROGRESS_BLOCKED,
} ProgressType;

typedef struct Progress {
  ProgressType type;
  const char *reason; // Fixed text, when blocked.
  size_t nodes_searched;
} Progress;

#endif
