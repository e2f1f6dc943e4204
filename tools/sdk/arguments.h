/// The arguments of a subcommand.
#ifndef JOUNCE_ARGUMENTS_H
#define JOUNCE_ARGUMENTS_H

#include "support.h"

/// An option with `given` is a switch; one with `value` takes the next word, or what follows "=".
typedef struct Option {
    const char *name;
    bool *given;
    const char **value;
} Option;

// clang-format off
#define OPTIONS(...) ((const Option[]){__VA_ARGS__, {.name = NULL}})
// clang-format on

/// Fills in the options, and `*word` with the one positional argument. A second is an error, as is
/// the first if `word` is NULL.
void read_arguments(int count, char **arguments, const Option *options, const char **word);

#endif
