/// launch double-click|terminal COMMAND_LINE: starts a program as Explorer would, in a console of
/// its own, or else in this one. Prints its whole exit status, of which Wine passes on only a byte.
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int count, char **arguments) {
    if (count != 3) return 2;
    BOOL shares_console = strcmp(arguments[1], "terminal") == 0;
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    SetErrorMode(SEM_NOGPFAULTERRORBOX); // The child inherits this, so a crash opens no dialog.
    if (!CreateProcessA(NULL, arguments[2], NULL, NULL, shares_console,
                        shares_console ? 0 : CREATE_NEW_CONSOLE, NULL, NULL, &startup, &child)) {
        return 2;
    }
    DWORD status = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    printf("status %lx\n", status);
    return 0;
}
