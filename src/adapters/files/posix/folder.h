#ifndef JN_ADAPTERS_POSIX_FOLDER_H
#define JN_ADAPTERS_POSIX_FOLDER_H

/// Opens the folder that holds the file, following links to the file; or returns -1.
int jn_open_folder_of(const char *path);

#endif
