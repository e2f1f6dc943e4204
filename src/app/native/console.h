/// Standard output and error. Only Windows needs anything done about them.
#ifndef JN_APP_CONSOLE_H
#define JN_APP_CONSOLE_H

#ifdef _WIN32
/// Makes output UTF-8 with plain line feeds, and closes the console that a double click opens.
void jn_prepare_console(void);
/// Shows a failure in a message box, if standard error leads nowhere.
void jn_alert_without_console(const char *title, const char *message);
#else
#define jn_prepare_console() ((void)0)
#define jn_alert_without_console(title, message) ((void)0)
#endif

#endif
