/// The spool port, on a temporary file that goes with the program.
#ifndef JN_ADAPTERS_SPOOL_H
#define JN_ADAPTERS_SPOOL_H

#include "ports/spool.h"

/// All zero is ready to use. The file is made by the first write.
typedef struct jn_disk_spool {
    bool is_open;
    int file;
} jn_disk_spool;

jn_spool_port jn_disk_spool_port(jn_disk_spool *spool);
void jn_close_disk_spool(jn_disk_spool *spool);

#endif
