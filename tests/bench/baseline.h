// A baseline in plain Lua: a state of its own, with the VM's defaults and none of Reeve.
#ifndef REEVE_BENCH_BASELINE_H
#define REEVE_BENCH_BASELINE_H

typedef struct lua_State Baseline;

// Runs a file of the source tree with `variant` as its argument. It returns a table of functions.
Baseline *baseline_open(const char *path, const char *variant);

// Calls one of them. A result that is no number gives 0. An error ends the program.
double baseline_call(Baseline *baseline, const char *function, double argument);

void baseline_close(Baseline *baseline);

// As in "Lua 5.4".
const char *baseline_vm(void);

#endif
