// Keeps the callbacks' accounts, and reports their faults.
#include "base/supervisor.h"

#include "core/actor_id.h"
#include "core/text.h"

#include <inttypes.h>
#include <string.h>

// Scripts nest when, say, an `exit` despawns another actor. The C stack must outlast that.
enum { MAX_NESTING = 48 };

static const char *role_name(Role role) {
  switch (role) {
  case ROLE_BEHAVIOR:
    return "behavior";
  case ROLE_EXIT:
    return "exit";
  case ROLE_GUARD:
    return "guard";
  case ROLE_CONTROLLER:
    return "controller";
  case ROLE_HANDLER:
    return "handler";
  case ROLE_EVERY:
    return "every";
  case ROLE_QUERY:
    return "query";
  case ROLE_MIGRATION:
    return "migration";
  }
  return "callback";
}

void supervisor_init(Supervisor *supervisor, Symbols *symbols) {
  Context *context = symbols->arena.context;
  *supervisor = (Supervisor){.context = context, .symbols = symbols, .arena = {context, 0}};
}

void supervisor_free(Supervisor *supervisor) {
  ARRAY_FREE(supervisor->context, &supervisor->accounts_by_title);
  arena_free(&supervisor->arena);
}

static reeve_status intern_title(Symbols *symbols, Role role, const char *name, unsigned ordinal,
                                 Symbol *title) {
  char text[3 * REEVE_MAX_NAME];
  TextWriter writer = text_writer_on(text, sizeof text);
  text_append(&writer, "%s \"%s\"", role_name(role), name);
  if (ordinal > 1)
    text_append(&writer, " (%u)", ordinal);
  return symbol_intern(symbols, text, title);
}

reeve_status supervisor_register(Supervisor *supervisor, Hook *hook, const char *name,
                                 unsigned ordinal) {
  Account opened = {.stats.role = role_name(hook->role)};
  TRY(symbol_intern(supervisor->symbols, name, &opened.stats.name));
  TRY(intern_title(supervisor->symbols, hook->role, name, ordinal, &opened.title));
  size_t index = symbol_index(opened.title);
  TRY(ARRAY_RESERVE(supervisor->context, &supervisor->accounts_by_title, index + 1));

  Account **account = &supervisor->accounts_by_title.items[index];
  if (!*account)
    *account = arena_copy(&supervisor->arena, &opened, sizeof opened);
  hook->account = *account;
  return *account ? REEVE_OK : REEVE_NO_MEMORY;
}

static void report_fault(Supervisor *supervisor, const Hook *hook, const Call *call,
                         const char *kind) {
  char actor[REEVE_MAX_NAME + 32];
  TextWriter writer = text_writer_on(actor, sizeof actor);
  if (call->actor.id)
    text_append(&writer, ", actor %s#%" PRIu64, kind ? kind : "", number_of(call->actor));
  const char *traceback = call->text + strcspn(call->text, "\n");
  log_format(supervisor->context, REEVE_LOG_ERROR, "%.*s (in %s%s, tick %" PRIu64 ")%s",
             (int)(traceback - call->text), call->text, hook->account->title, actor,
             supervisor->context->now, traceback);
}

static const char *summarise_fault(Supervisor *supervisor, const char *message) {
  static const char prefix[] = "fault: ";
  size_t length = text_cut(message, strcspn(message, "\n"), MAX_REASON - strlen(prefix));
  TextWriter writer = text_writer_on(supervisor->fault_summary, sizeof supervisor->fault_summary);
  text_append(&writer, "%s%.*s", prefix, (int)length, message);
  return supervisor->fault_summary;
}

static uint64_t read_clock(Context *context) {
  context->read_only_depth++;
  uint64_t nanoseconds = context->host.clock(context->host.user);
  context->read_only_depth--;
  return nanoseconds;
}

static bool run_timed(Supervisor *supervisor, const Hook *hook, Call *call) {
  if (!supervisor->context->host.clock)
    return hook->callback.run(hook->callback.user, call);
  uint64_t start = read_clock(supervisor->context);
  bool returned = hook->callback.run(hook->callback.user, call);
  hook->account->stats.nanoseconds += read_clock(supervisor->context) - start;
  return returned;
}

bool supervisor_call(Supervisor *supervisor, const Hook *hook, Call *call, const char *kind) {
  call->role = hook->role;
  call->state_owner = hook->state_owner;
  hook->account->stats.calls++;

  bool returned = false;
  if (supervisor->depth < MAX_NESTING) {
    size_t ceiling = apply_memory_cap(supervisor->context, false);
    supervisor->depth++;
    returned = run_timed(supervisor, hook, call);
    supervisor->context->memory_ceiling = ceiling;
    supervisor->depth--;
  } else {
    call->text = "callbacks are nested too deeply";
  }
  if (returned)
    return true;

  hook->account->stats.faults++;
  supervisor->fault_count++;
  report_fault(supervisor, hook, call, kind);
  call->text = summarise_fault(supervisor, call->text);
  return false;
}
