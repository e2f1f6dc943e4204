#include "app/native/tools/tools.h"

#include <stdio.h>

jn_outcome jn_run_tool(const jn_options *options) {
    fprintf(stderr, "%s is only in development builds\n",
            options->search ? "--search" : "--shrink");
    return JN_BAD_INPUT;
}
