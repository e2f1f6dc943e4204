/// A room's code, such as "A-7K3M-9QXD-2HVB": the relay's name, and 60 bits that no one can guess.
#ifndef JN_RUN_ROOM_CODE_H
#define JN_RUN_ROOM_CODE_H

#include <stdbool.h>
#include <stdint.h>

enum { JN_ROOM_CODE_SIZE = 24, JN_MAX_RELAY_NAME = 8 };

/// Whether it is 1 to 8 letters and digits, and not "new".
bool jn_is_relay_name(const char *name);
void jn_make_room_code(char code[JN_ROOM_CODE_SIZE], const char *relay_name, uint64_t secret);
/// Reads a code as a person might type it, or from a link that has "room=". Case, spaces and dashes
/// do not count, and O, I and L are read as 0 and 1.
bool jn_read_room_code(char code[JN_ROOM_CODE_SIZE], const char *text);

#endif
