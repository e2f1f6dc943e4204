/// What merge_test.c saves. Never edit this to make a change pass.
#ifndef PURSE_H
#define PURSE_H

#include <jounce.h>

JN_STRUCT(Purse, (int32_t, coins));

#endif
