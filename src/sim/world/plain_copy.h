/// A struct's bytes in a form that is the same on every machine, so that they can be sent to
/// another.
#ifndef JN_SIM_PLAIN_COPY_H
#define JN_SIM_PLAIN_COPY_H

#include <jounce/fields.h>

/// Copies the values, with zeroes for padding, the ends of strings, and the signs of zeroes.
void jn_copy_plain(const jn_type *type, void *to, const void *from);
/// A digest of the bytes that `jn_copy_plain` would give.
uint64_t jn_digest_plain(const jn_type *type, const void *data);
/// Zeroes each value that a stranger could have sent and the type does not allow: a number that is
/// not finite, an enumeration's that has no name, and text from its first bad character.
void jn_drop_bad_values(const jn_type *type, void *data);

#endif
