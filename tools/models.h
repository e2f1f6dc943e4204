/// The subcommands of `jounce` that need the engine. Each takes the arguments that follow its name,
/// and returns the exit status.
#ifndef JOUNCE_MODELS_H
#define JOUNCE_MODELS_H

int inspect_model(int count, char **arguments);
int view_model(int count, char **arguments);

#endif
