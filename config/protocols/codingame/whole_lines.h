// On CodinGame a line that a bot prints is sent at once, so its bots in C often never flush.
#include <stdio.h>

__attribute__((constructor)) static void liga_send_whole_lines(void) { setvbuf(stdout, NULL, _IOLBF, BUFSIZ); }
