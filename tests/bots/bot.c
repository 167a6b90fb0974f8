/* The frame of every bot in the tests. A test supplies AT_TOP, AT_START, EACH_DEAL and AT_END to make it misbehave in
   one way; without them it bids the stake. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Uses this much processor time. */
void burn(long microseconds) {
  const clock_t end = clock() + microseconds;
  while (clock() < end) continue;
}

/* AT_TOP */

int main(void) {
  /* AT_START */
  long chips, time_ms;
  if (scanf("%ld %ld", &chips, &time_ms) != 2) return 1;
  long low, middle, top, stake, mine, theirs, left;
  for (long n = 1; scanf("%ld %ld %ld %ld %ld %ld %ld", &low, &middle, &top, &stake, &mine, &theirs, &left) == 7; ++n) {
    long bid = stake, more = 1;
    /* EACH_DEAL */
    printf("%ld %ld\n", bid, more);
    fflush(stdout);
  }
  /* AT_END */
  return 0;
}
