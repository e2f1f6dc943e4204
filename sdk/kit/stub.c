/// A game that is linked but never run. It names the parts of the C library that are written in
/// JavaScript, so that the kit has them for any game.
#include "library.h"

#include <jounce.h>

typedef void Function(void);

__attribute__((used)) static Function *const library[] = {
    (Function *)__assert_fail, (Function *)abort,   (Function *)clock,   (Function *)exit,
    (Function *)fflush,        (Function *)fprintf, (Function *)getenv,  (Function *)time,
    (Function *)timespec_get,
#ifdef WITH_FILES
    (Function *)fclose,        (Function *)fopen,   (Function *)fread,   (Function *)fseek,
    (Function *)mkdir,         (Function *)opendir, (Function *)readdir, (Function *)remove,
    (Function *)rename,        (Function *)stat,    (Function *)tmpfile,
#endif
};

JN_GAME(stub, .title = "Stub", .players = PLAYERS);
