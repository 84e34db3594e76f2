#include "terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* The alternate screen, with no cursor and no wrapping of long lines. */
#define TAKE_SCREEN "\033[?1049h\033[?25l\033[?7l"
#define RETURN_SCREEN "\033[0m\033[?7h\033[?25h\033[?1049l"

static struct termios original;
static volatile sig_atomic_t is_wanted, is_open, needs_drawing;

/* Safe in a signal handler. If the terminal is gone, there is nothing to do about it. */
static void switch_to(const struct termios *mode, const char *sequence) {
    if (tcsetattr(STDIN_FILENO, TCSAFLUSH, mode) == 0)
        needs_drawing = write(STDOUT_FILENO, sequence, strlen(sequence)) > 0;
}

static void take_over(void) {
    struct termios raw = original;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_iflag &= ~(tcflag_t)IXON; /* Ctrl-S would stop the game for everyone */
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    is_open = true;
    switch_to(&raw, TAKE_SCREEN);
}

static void give_back(void) {
    if (is_open)
        switch_to(&original, RETURN_SCREEN);
    is_open = false;
}

void terminal_close(void) {
    is_wanted = false;
    give_back();
}

bool terminal_is_elsewhere(void) {
    if (!is_wanted || is_open)
        return false;
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if (foreground > 0 && foreground != getpgrp())
        return true;
    take_over();
    return false;
}

/* Lets the signal do what it would have done. Only a suspended program comes back from that. */
static void step_aside(int number) {
    int error = errno;
    struct sigaction own;
    give_back();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &own);
    raise(number);
    sigaction(number, &own, NULL);
    errno = error;
}

static void note_new_size(int number) {
    (void)number;
    needs_drawing = true;
}

/* The last two come only in the background, where the terminal is not this program's. */
static bool leaves_terminal_alone(int number) {
    return number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGTTIN ||
           number == SIGTTOU;
}

void terminal_open(void) {
    if (tcgetattr(STDIN_FILENO, &original) != 0)
        return;
    atexit(terminal_close);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction before, own = {.sa_flags = SA_NODEFER | SA_RESTART};
        own.sa_handler = number == SIGWINCH ? note_new_size : step_aside;
        if (!leaves_terminal_alone(number) && sigaction(number, NULL, &before) == 0 &&
            before.sa_handler == SIG_DFL)
            sigaction(number, &own, NULL);
    }
    is_wanted = true;
}

bool terminal_needs_drawing(void) {
    if (!needs_drawing)
        return false;
    needs_drawing = false;
    return true;
}
