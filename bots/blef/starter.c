/* A bot for Blef. Copy this file, and change choose().
   Try it with: liga match mybot.c house:timid */
#include <stdio.h>
#include <stdlib.h>

struct reply {
  int bid;   /* what you play for: at least the stake */
  int raise; /* how much more you would add if your opponent bid more: 0 or more */
};

/* The cards come in rising order, each from 1 to 8. */
static struct reply choose(int low, int middle, int top, int stake) {
  const int three = low == top;
  const int straight = middle == low + 1 && top == middle + 1;
  const int pair = low == middle || middle == top;

  if (three || straight) return (struct reply){3 * stake, 20 * stake};
  if (pair) return (struct reply){2 * stake, 2 * stake};
  return (struct reply){stake, 0};
}

int main(void) {
  /* Random numbers start from the seed in the match's log, so that a match can be repeated. */
  const char* seed = getenv("LIGA_SEED");
  if (seed) srand(strtoul(seed, NULL, 10));

  /* Once: the chips that each bot starts with, and its milliseconds for the whole match. */
  int chips, time_ms;
  if (scanf("%d %d", &chips, &time_ms) != 2) return 1;

  /* Then seven numbers for each deal. */
  int low, middle, top, stake, my_chips, their_chips, time_left_ms;
  while (scanf("%d %d %d %d %d %d %d", &low, &middle, &top, &stake, &my_chips, &their_chips, &time_left_ms) == 7) {
    const struct reply reply = choose(low, middle, top, stake);
    printf("%d %d\n", reply.bid, reply.raise);
    fflush(stdout); /* This sends the line at once. Print anything else to stderr. */
  }
  return 0;
}
