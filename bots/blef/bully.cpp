// Bids four stakes with every hand, to win blind from anyone who will not follow. With a pair it follows further.
#include <cstdio>

int main() {
  int chips = 0;
  int time_ms = 0;
  if (std::scanf("%d %d", &chips, &time_ms) != 2) return 1;

  int low, middle, top, stake, mine, theirs, time_left;
  while (std::scanf("%d %d %d %d %d %d %d", &low, &middle, &top, &stake, &mine, &theirs, &time_left) == 7) {
    const bool pair = low == middle || middle == top;
    std::printf("%d %d\n", 4 * stake, pair ? 6 * stake : 0);
    std::fflush(stdout);
  }
}
