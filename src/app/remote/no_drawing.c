#include "app/remote/remote.h"

void jn_remote_draw(jn_remote *remote) {
    jn_refuse_request(remote, "this build cannot draw");
}
