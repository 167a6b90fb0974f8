// Never bids more than it must, and follows a higher bid only with a straight or better.
#include <cstdio>

int main() {
  int chips = 0;
  int time_ms = 0;
  if (std::scanf("%d %d", &chips, &time_ms) != 2) return 1;

  int low, middle, top, stake, mine, theirs, time_left;
  while (std::scanf("%d %d %d %d %d %d %d", &low, &middle, &top, &stake, &mine, &theirs, &time_left) == 7) {
    const bool strong = low == top || (middle == low + 1 && top == middle + 1);
    std::printf("%d %d\n", stake, strong ? mine : 0);
    std::fflush(stdout);
  }
}
