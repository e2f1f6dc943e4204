#include "serve.h"

#include "support.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_PORT = 8000, LAST_PORT = 8099, REQUEST_SIZE = 32768, PATIENCE_SECONDS = 30 };

static struct {
    const char *folder;
    const char *front_page;
    int socket;
} server;

static bool send_all(int client, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t sent = send(client, bytes, size, MSG_NOSIGNAL);
        if (sent <= 0) return false;
        bytes += sent;
        size -= (size_t)sent;
    }
    return true;
}

static bool send_head(int client, const char *status, const char *type, long long size) {
    char head[256];
    snprintf(head, sizeof head,
             "HTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %lld\r\n"
             "Cache-Control: no-store\r\nConnection: close\r\n\r\n",
             status, type, size);
    return send_all(client, head, strlen(head));
}

static const char *content_type(const char *path) {
    if (ends_with(path, ".html")) return "text/html; charset=utf-8";
    if (ends_with(path, ".js")) return "text/javascript; charset=utf-8";
    return ends_with(path, ".wasm") ? "application/wasm" : "application/octet-stream";
}

static bool read_request(int client, char *request) {
    size_t size = 0;
    request[0] = 0;
    while (!strstr(request, "\r\n\r\n")) {
        ssize_t received = recv(client, request + size, REQUEST_SIZE - 1 - size, 0);
        if (received <= 0) return false;
        size += (size_t)received;
        request[size] = 0;
    }
    return true;
}

/// Checks the Host header, against DNS rebinding.
static bool asks_for_this_machine(const char *request) {
    const char *host = strcasestr(request, "\r\nHost:");
    if (!host) return false;
    host += strlen("\r\nHost:");
    host += strspn(host, " \t");
    size_t size = strcspn(host, ":\r");
    return size == strlen("localhost") &&
           (starts_with(host, "localhost") || starts_with(host, "127.0.0.1"));
}

/// Decodes an address up to its query. False unless it names something within the folder.
static bool decode_path(const char *address, char *path) {
    size_t size = 0;
    while (!strchr(" ?\r", *address) && size < PATH_MAX - 1) {
        char letter = *address++;
        if (letter == '%' && isxdigit((unsigned char)address[0]) &&
            isxdigit((unsigned char)address[1])) {
            letter = (char)strtol((char[]){address[0], address[1], 0}, NULL, 16);
            address += 2;
        }
        if (!letter) return false;
        path[size++] = letter;
    }
    path[size] = 0;
    return path[0] == '/' && !strstr(path, "/../");
}

static bool send_file(int client, const char *path, bool with_body) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    struct stat status;
    bool is_file = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    bool sent_head = false;
    if (is_file) sent_head = send_head(client, "200 OK", content_type(path), status.st_size);
    if (sent_head && with_body) {
        char piece[1 << 16];
        ssize_t size = read(file, piece, sizeof piece);
        while (size > 0 && send_all(client, piece, (size_t)size))
            size = read(file, piece, sizeof piece);
    }
    close(file);
    return is_file;
}

/// Returns NULL once it has answered, or else the status to refuse with.
static const char *answer(int client, const char *request) {
    bool is_get = starts_with(request, "GET ");
    if (!is_get && !starts_with(request, "HEAD ")) return "405 Method Not Allowed";
    if (!asks_for_this_machine(request)) return "403 Forbidden";
    char name[PATH_MAX];
    if (!decode_path(request + strcspn(request, " ") + 1, name)) return "404 Not Found";
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", server.folder, name[1] ? name + 1 : server.front_page);
    return send_file(client, path, is_get) ? NULL : "404 Not Found";
}

static void *serve_client(void *client_pointer) {
    int client = *(int *)client_pointer;
    free(client_pointer);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    char request[REQUEST_SIZE];
    const char *refusal = read_request(client, request) ? answer(client, request) : NULL;
    if (refusal) send_head(client, refusal, "text/plain", 0);
    close(client);
    return NULL;
}

static bool start_thread(void *(*work)(void *), void *context) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, context) != 0) return false;
    pthread_detach(thread);
    return true;
}

/// Browsers open connections that they may never use, so each has a thread of its own.
static void *accept_clients(void *unused) {
    for (;;) {
        int *client = malloc(sizeof *client);
        if (!client) return unused;
        *client = accept4(server.socket, NULL, NULL, SOCK_CLOEXEC);
        if (*client >= 0 && start_thread(serve_client, client)) continue;
        if (*client >= 0) close(*client);
        free(client);
    }
}

static bool bind_to(int port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    return bind(server.socket, (struct sockaddr *)&address, sizeof address) == 0;
}

static bool start_listening(struct sockaddr_in *address) {
    socklen_t size = sizeof *address;
    if (listen(server.socket, SOMAXCONN) != 0) return false;
    if (getsockname(server.socket, (struct sockaddr *)address, &size) != 0) return false;
    return start_thread(accept_clients, NULL);
}

void start_serving(const char *folder, const char *front_page, int port) {
    server.folder = folder;
    server.front_page = front_page;
    server.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (server.socket < 0) give_up("the page cannot be served: %s", strerror(errno));
    setsockopt(server.socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));

    int last_port = port == USUAL_PORT ? LAST_PORT : port;
    if (port == USUAL_PORT) port = FIRST_PORT;
    while (!bind_to(port)) {
        if (port == last_port) give_up("port %d: %s; choose another --port", port, strerror(errno));
        port++;
    }
    struct sockaddr_in address = {0};
    if (!start_listening(&address)) {
        give_up("the page cannot be served: %s", strerror(errno));
    }
    printf("The game is at http://127.0.0.1:%d/ until you press Ctrl+C.\n",
           ntohs(address.sin_port));
    fflush(stdout);
}
