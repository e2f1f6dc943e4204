/// Text, files and programs for the SDK's commands. Whatever cannot be done ends the command, with
/// a message and exit status 2.
#ifndef JOUNCE_SUPPORT_H
#define JOUNCE_SUPPORT_H

#include "base/array.h"

#include <sys/types.h>

enum { EXIT_FAILED = 1, EXIT_BAD_INPUT = 2 };

/// What CMake or Ninja would read as their own syntax in a path.
#define RESERVED_IN_PATHS "\"\\;$[]<>|"

_Noreturn void give_up(const char *pattern, ...) JN_PRINTF_(1);
/// As `printf`, into a string that lasts until the command ends.
const char *format(const char *pattern, ...) JN_PRINTF_(1);
/// Takes over the text, which then lasts until the command ends.
const char *keep(jn_string *string);

bool equals(const char *text, const char *other);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
/// Whether the character can be part of a C identifier.
bool is_word_letter(char letter);
/// Where `word` first stands in `text` as a whole identifier, or NULL.
const char *find_word(const char *text, const char *word);

typedef JN_ARRAY(const char *) Strings;
void add_string(Strings *strings, const char *string);

bool exists(const char *path);
bool is_folder(const char *path);
const char *parent_of(const char *path);
const char *last_part_of(const char *path);
/// The absolute path, with symbolic links resolved.
const char *real_path(const char *path);
void append_file(jn_string *out, const char *path);
const char *read_text(const char *path);
/// Also creates missing parent folders.
void write_file(const char *path, const char *bytes, size_t size);
void write_text(const char *path, const char *text);
void make_folders(const char *path);
void copy_file(const char *from, const char *to);
void copy_folder(const char *from, const char *to);
/// Follows no links. It is fine if there is nothing there.
void remove_tree(const char *path);
/// What is directly in the folder, sorted by name. Free the list with `JN_FREE`.
Strings list_names(const char *folder);
/// The files at any depth, as sorted paths from the folder.
Strings list_files(const char *folder);

/// A program and its arguments, which reach it as they are: there is no shell.
#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})
/// The child gets a signal to stop if this process exits. With a `log`, all its output goes to that
/// file.
pid_t start_program(const char *const *command, const char *log);
/// Returns the exit status, or 128 plus the signal that ended it.
int wait_for_program(pid_t program);
bool has_ended(pid_t program, int *status);
int run_program(const char *const *command, const char *log);
/// The path of a program that is on PATH, or NULL.
const char *find_program(const char *name);

#endif
