/// launch double-click|terminal PROGRAM ARGUMENT...: starts a program as Explorer would, or in a
/// hidden terminal, where a byte on standard input presses Ctrl-C. Then prints the whole exit
/// status, of which Wine passes on only a byte.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

static DWORD WINAPI press_ctrl_c_when_asked(void *input) {
    char byte;
    DWORD size;
    while (ReadFile(input, &byte, 1, &size, NULL) && size == 1)
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    return 0;
}

static BOOL WINAPI ignore(DWORD event) {
    (void)event;
    return TRUE;
}

static void open_terminal(STARTUPINFOW *startup) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    startup->dwFlags = STARTF_USESTDHANDLES;
    startup->hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    startup->hStdError = GetStdHandle(STD_ERROR_HANDLE);
    FreeConsole();
    AllocConsole();
    ShowWindow(GetConsoleWindow(), SW_HIDE);
    SetConsoleCtrlHandler(ignore, TRUE);
    CreateThread(NULL, 0, press_ctrl_c_when_asked, input, 0, NULL);
}

/// So that a test that fails leaves no game running.
static void take_children_along_when_killed(void) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

int main(int count, char **arguments) {
    if (count < 3) return 2;
    bool in_terminal = strcmp(arguments[1], "terminal") == 0;
    const wchar_t *mode = in_terminal ? L" terminal " : L" double-click ";
    wchar_t *command_line = wcsstr(GetCommandLineW(), mode) + wcslen(mode);

    STARTUPINFOW startup = {.cb = sizeof startup};
    if (in_terminal) open_terminal(&startup);
    take_children_along_when_killed();
    PROCESS_INFORMATION child;
    if (!CreateProcessW(NULL, command_line, NULL, NULL, in_terminal,
                        in_terminal ? 0 : CREATE_NEW_CONSOLE, NULL, NULL, &startup, &child)) {
        return 2;
    }
    DWORD status = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    printf("status %lx\n", status);
    return 0;
}
