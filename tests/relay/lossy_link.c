/// lossy_link N RTT_MS LOSS_PERCENT COMMAND...
///
/// Runs a command in a new network namespace, as 10.77.N.2. Its only link is to this namespace,
/// which it knows as 10.77.N.1, and delays and drops packets each way. Needs no netem, only TUN.
/// Run it inside `unshare --map-root-user --net`, to leave the machine's own network alone.
#include <arpa/inet.h>
#include <err.h>
#include <fcntl.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <net/route.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PACKET_BYTES = 1500, QUEUE_PACKETS = 4096, NEAR = 1, FAR = 2, FIRST_COMMAND_WORD = 4 };

typedef struct Packet {
    double due_ms;
    size_t size;
    int device;
    char bytes[PACKET_BYTES];
} Packet;

/// Every packet waits as long, so one queue serves both directions.
static Packet queue[QUEUE_PACKETS];
static size_t queued_count, delivered_count;

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void configure(unsigned long request, void *settings) {
    int control = socket(AF_INET, SOCK_DGRAM, 0);
    if (control < 0 || ioctl(control, request, settings) < 0) err(2, "ioctl %#lx", request);
    close(control);
}

static void set_address(struct sockaddr *address, int link, int end) {
    uint32_t number = 10U << 24 | 77U << 16 | (uint32_t)link << 8 | (uint32_t)end;
    struct sockaddr_in internet = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(number)};
    memcpy(address, &internet, sizeof internet);
}

static int open_device(int link, int end) {
    struct ifreq settings = {.ifr_flags = IFF_TUN | IFF_NO_PI};
    snprintf(settings.ifr_name, sizeof settings.ifr_name, "lossy%d", link);
    int device = open("/dev/net/tun", O_RDWR | O_CLOEXEC);
    if (device < 0 || ioctl(device, TUNSETIFF, &settings) < 0) err(2, "/dev/net/tun");
    set_address(&settings.ifr_addr, link, end);
    configure(SIOCSIFADDR, &settings);
    set_address(&settings.ifr_dstaddr, link, NEAR + FAR - end);
    configure(SIOCSIFDSTADDR, &settings);
    settings.ifr_flags = IFF_UP;
    configure(SIOCSIFFLAGS, &settings);
    configure(SIOCSIFFLAGS, &(struct ifreq){.ifr_name = "lo", .ifr_flags = IFF_UP});
    return device;
}

/// A browser offers WebRTC only the address of its default route.
static void add_default_route(int link) {
    struct rtentry route = {.rt_dst.sa_family = AF_INET,
                            .rt_genmask.sa_family = AF_INET,
                            .rt_flags = RTF_UP | RTF_GATEWAY};
    set_address(&route.rt_gateway, link, NEAR);
    configure(SIOCADDRT, &route);
}

static void take_packet(int from, int to, double delay_ms, double loss) {
    Packet packet = {.due_ms = now_ms() + delay_ms, .device = to};
    ssize_t size = read(from, packet.bytes, sizeof packet.bytes);
    if (size <= 0 || drand48() < loss || queued_count - delivered_count == QUEUE_PACKETS) return;
    packet.size = (size_t)size;
    queue[queued_count++ % QUEUE_PACKETS] = packet;
}

/// Returns the milliseconds until it should be called again.
static int deliver_due_packets(void) {
    const int idle_ms = 50;
    for (; delivered_count < queued_count; delivered_count++) {
        const Packet *packet = &queue[delivered_count % QUEUE_PACKETS];
        double wait_ms = packet->due_ms - now_ms();
        if (wait_ms > 0) return (int)wait_ms + 1;
        if (write(packet->device, packet->bytes, packet->size) < 0) warn("a packet was refused");
    }
    return idle_ms;
}

int main(int count, char **words) {
    if (count <= FIRST_COMMAND_WORD) errx(2, "usage: N RTT_MS LOSS_PERCENT COMMAND...");
    int link = (uint8_t)strtol(words[1], NULL, 10);
    double delay_ms = strtod(words[2], NULL) / 2;
    double loss = strtod(words[3], NULL) / 100;
    srand48(link);

    int near = open_device(link, NEAR);
    if (unshare(CLONE_NEWNET) < 0) err(2, "unshare");
    int far = open_device(link, FAR);
    add_default_route(link);
    pid_t child = fork();
    if (child < 0) err(2, "fork");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execvp(words[FIRST_COMMAND_WORD], &words[FIRST_COMMAND_WORD]);
        err(2, "%s", words[FIRST_COMMAND_WORD]);
    }

    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        struct pollfd ends[] = {{near, POLLIN, 0}, {far, POLLIN, 0}};
        poll(ends, 2, deliver_due_packets());
        if (ends[0].revents & POLLIN) take_packet(near, far, delay_ms, loss);
        if (ends[1].revents & POLLIN) take_packet(far, near, delay_ms, loss);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
