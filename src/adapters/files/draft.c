/// What drafts do on every system. The rest is in posix/ and windows/.
#include "adapters/files/draft.h"

#include <errno.h>
#include <unistd.h>

void jn_append_to_draft(jn_draft *draft, const void *bytes, size_t size) {
    for (size_t done = 0; done < size && !draft->error;) {
        ssize_t written = write(draft->file, (const char *)bytes + done, size - done);
        if (written > 0) done += (size_t)written;
        if (written == 0) draft->error = ENOSPC;
        if (written < 0 && errno != EINTR) draft->error = errno;
    }
}

void jn_discard_draft(jn_draft *draft) {
    if (draft->file >= 0) close(draft->file);
    if (draft->path[0]) unlink(draft->path);
}

int jn_commit_draft(jn_draft *draft) {
    if (!draft->error) draft->error = jn_put_draft_in_place(draft);
    if (draft->error) jn_discard_draft(draft);
    return draft->error;
}
