/// The calls on files that differ between systems. posix/ and windows/ each define them all.
#ifndef JN_ADAPTERS_FILES_SYSTEM_H
#define JN_ADAPTERS_FILES_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/// False if either does not exist.
bool jn_is_same_file(const char *first_path, const char *second_path);

/// Opens a new file that goes when it is closed, or when the program dies; or returns -1.
int jn_open_temporary_file(void);
// Each of these two returns whether it moved all `size` bytes, and is safe in a signal handler.
bool jn_write_at(int file, size_t offset, const char *bytes, size_t size);
bool jn_read_at(int file, size_t offset, char *bytes, size_t size);

/// Names a game's save in the user's data folder. Returns NULL, or why that path cannot be used.
const char *jn_find_save(char *path, size_t capacity, const char *game);
/// Makes the folders that lead to a file. Returns NULL, or the cause of failure.
const char *jn_make_folders_for(const char *path);
/// Waits until no other program holds the lock on a file that is replaced by each write. Returns a
/// descriptor that holds the lock until it is closed or the program dies; or -1.
int jn_lock_file(const char *path);

#endif
