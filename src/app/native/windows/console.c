/// A game is a console program, since a terminal waits for no other kind and never sees its exit
/// status. The manifest asks Windows to open no console for it. Windows 10 opens one all the same.
#include "app/native/console.h"

#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static UINT terminal_code_page;
static bool errors_are_unseen;

static void restore_code_page(void) {
    SetConsoleOutputCP(terminal_code_page);
}

static bool is_redirected(DWORD standard_handle) {
    DWORD type = GetFileType(GetStdHandle(standard_handle));
    return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE;
}

/// A stream must not keep a closed console's handle, whose number the next file might be given.
static void close_console(void) {
    errors_are_unseen = !is_redirected(STD_ERROR_HANDLE);
    if (!is_redirected(STD_OUTPUT_HANDLE)) (void)freopen("NUL", "w", stdout);
    if (errors_are_unseen) (void)freopen("NUL", "w", stderr);
    FreeConsole();
}

void jn_prepare_console(void) {
    DWORD process;
    bool is_in_terminal = GetConsoleProcessList(&process, 1) > 1;
    if (is_in_terminal) {
        terminal_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_code_page);
    } else {
        close_console();
    }
    // A console itself needs the carriage returns that text mode adds.
    if (is_redirected(STD_OUTPUT_HANDLE)) _setmode(_fileno(stdout), O_BINARY);
    if (is_redirected(STD_ERROR_HANDLE)) _setmode(_fileno(stderr), O_BINARY);
}

void jn_alert_without_console(const char *title, const char *message) {
    if (errors_are_unseen) MessageBoxA(NULL, message, title, MB_ICONERROR);
}
